"""Check the coach on real attacks: does it find what is planted, and keep quiet when they are shuffled?

    python bench/scout_mining.py FILE... [--trials 200]

Tips are sought in all teams' shots together, rules in the attacks of the busiest team.
"""

import argparse
from collections import Counter
from dataclasses import replace
from random import Random

from msgspec import structs

from hockey.game import coach
from hockey.game.attacks import Move, attacks, coarse
from hockey.game.log_csv import read_log
from hockey.mining import lagged_rules

PLANTED = (Move("pass", "corner", "slot"), Move("shoot", "slot"))
PLANTED_RATE = 0.3  # of goals from that play, which is otherwise an ordinary one
PLANTED_RULE = ("finish", "gets no shot", 2, "start", "starts with a dump-in")
RULE_STRENGTH = 0.2  # chance that the rule takes effect


def with_shuffled_goals(played, random, plant):
    goals = [step.success for attack in played for step in attack.steps if step.move.action == "shoot"]
    random.shuffle(goals)
    for attack in played:
        steps = list(attack.steps)
        for index, step in enumerate(steps):
            if step.move.action == "shoot":
                run = tuple(coarse(s.move) for s in steps[max(0, index - 1) : index + 1])
                goal = goals.pop()
                if plant and step.linked and run == PLANTED:
                    goal = random.random() < PLANTED_RATE
                steps[index] = structs.replace(step, success=goal)
        yield replace(attack, steps=steps)


def shuffled(games, random, across):
    """The attacks in a random order, within each game or across them all."""
    pool = [attack for game in games for attack in game]
    random.shuffle(pool)
    return [[pool.pop() for _ in game] if across else random.sample(game, len(game)) for game in games]


def with_planted_rule(games, random):
    for game in games:
        for index in range(2, len(game)):
            if coach.row(game[index - 2])["finish"] == PLANTED_RULE[1] and random.random() < RULE_STRENGTH:
                game[index] = replace(game[index], start="dump-in")
    return games


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("files", nargs="+")
    parser.add_argument("--trials", type=int, default=200)
    args = parser.parse_args()
    by_game = [attacks(game) for path in args.files for game in read_log(path)]
    played = [attack for game in by_game for attack in game]
    team, size = Counter(attack.team for attack in played).most_common(1)[0]
    games = [[attack for attack in game if attack.team == team] for game in by_game]
    hits = Counter()
    for seed in range(args.trials):
        random = Random(seed)
        hits["goals shuffled: any tip"] += bool(coach.tips(with_shuffled_goals(played, random, False)))
        found = [
            tuple(map(coarse, tip.moves)) for tip in coach.tips(with_shuffled_goals(played, random, True))
        ]
        hits["play planted: a tip ends in it"] += any(moves[-2:] == PLANTED for moves in found)
        hits["attacks shuffled across games: any rule"] += bool(coach.rules(shuffled(games, random, True)))
        within = shuffled(games, random, False)
        hits["attacks shuffled within games: any rule"] += bool(coach.rules(within))
        rows = [[coach.row(attack) for attack in game] for game in within]
        hits["the same, by the thesis's uncorrected test"] += bool(lagged_rules(rows, corrected=False))
        rules = coach.rules(with_planted_rule(within, random))
        hits["rule planted: it is found"] += PLANTED_RULE in [
            (r.cause, r.value, r.lag, r.effect, r.outcome) for r in rules
        ]
    print(f"{len(played):,} attacks, {size:,} of them by {team}; {args.trials} trials")
    for label, count in hits.items():
        print(f"{label}: {count / args.trials:.1%}")


if __name__ == "__main__":
    main()
