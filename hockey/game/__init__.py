"""The one loop, and what it loads and saves. Start with `loop`, then `drill`.

The loop        loop, guard (of users' controllers), scenarios
Drills          drill; session (recorded, for the window), take (one attack of it), lineup, verdict
Matches         matchup (the file), match, squad (a team's AI), scorer; match_session (recorded, for the window)
Difficulty      difficulty, balancing
Recordings      frame, recorder, recording, columns, replay, stopwatch; sketch and sketch_legs (an attack as a play)
Profiles        profile
Event logs      log, log_csv, log_layouts, recording_log
Scouting        actions, attacks, coach, sideline (the coach in the game), playbook, team (a scouted one)
Duels           duel, duel_rules, duel_players, duel_tells; these do not use the loop
"""
