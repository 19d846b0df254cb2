"""The one loop, and what it loads and saves. Start with `loop`, then `drill`, then `session`.

The loop        loop, start (how a stretch of play begins), boards (the score)
Who plays       scenarios, players (attackers by name), defenders (a defense that can be swapped in play)
Contests        drill; match/ (its file, its clock and a team's AI)
Live play       session/ (drills and matches, with reload, what-if and kept plays), difficulty/, profile
The ladder      ladder/ (round files, aims, the scout and a player's progress)
Recordings      recording/ (format, frames and verdicts), replay (verify and what-if)
Event logs      scorer (play into rows), log/ (the rows, their layouts and order), log_csv
Scouting        attacks, coach/, playbook, team (a scouted one)
Duels           duel/, duel_rules, duel_players; these do not use the loop
"""
