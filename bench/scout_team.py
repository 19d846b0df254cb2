"""How like a scouted team its drill attackers are, and what a defense gains by having studied it.

python bench/scout_team.py TEAM.json
"""

import sys
from collections import Counter

from hockey import defense
from hockey.game import scenarios
from hockey.game.defenders import Defenders
from hockey.game.drill import Drill
from hockey.game.team import load_team
from hockey.lab import intervals
from hockey.sim import zones

RUNS, ATTACKS = 60, 8
team, play = load_team(sys.argv[1]), scenarios.load_play("drill")
played = Counter()
for name in "fuzzy", "elite":
    recipe, rates = defense.load(name), []
    for memory in None, team.memory(recipe):
        called = Counter()
        rates.append([])
        for seed in range(RUNS):
            drill = Drill(Defenders(recipe, memory).defense, seed)
            for _ in range(ATTACKS):
                attack = drill.attack(play.mirrored() if seed % 2 else play, team.attacker())
                acts = [
                    (zones.zone_at(e.x, e.y), e.kind) for e in attack.events if e.kind in ("shot", "pass")
                ]
                played.update((zone, kind[0].upper()) for zone, kind in acts if zone)
                called["actions"] += sum(zone > 0 for zone, _ in acts)
            called["right"] += sum(zone.right for zone in drill.defense.memory.zones)
            rates[-1].append(drill.goals / ATTACKS)
        print(
            f"{name}, {'pre-trained' if memory else 'untrained'}: calls {called['right'] / called['actions']:.0%} "
            f"of actions; goals {intervals.rate(rates[-1], ATTACKS).percent()}"
        )
real = Counter((zone, action) for zone, history in team.history.items() for action in history)
for label, counts in (team.name, real), ("Its drill attackers", played):
    shares = " ".join(
        f"{(counts[zone, 'S'] + counts[zone, 'P']) / counts.total():.0%}" for zone in zones.ZONES
    )
    print(
        f"{label}: {sum(counts[zone, 'S'] for zone in zones.ZONES) / counts.total():.0%} shots; by zone {shares}"
    )
