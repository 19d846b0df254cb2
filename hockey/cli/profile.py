"""`hockey profile`: a player's habits by zone, and how predictable they were."""

from typing import Annotated

import typer

from hockey.cli.output import Json, print_json, print_table
from hockey.errors import InputError, listing


def command(
    name: Annotated[
        str | None, typer.Argument(metavar="[NAME]", help="Without it, list the profiles.")
    ] = None,
    json: Json = False,
) -> None:
    """Show what the defense has learned of a player."""
    from hockey.game import profile as profiles

    if name is None:
        names = profiles.names()
        if json:
            print_json({"folder": str(profiles.folder()), "profiles": names})
        else:
            print("\n".join(names) or "No profiles yet: start one with `hockey play --profile NAME`.")
        return
    profile = profiles.Profile(name)
    if not profile.path.exists():
        known = f"there is {listing(profiles.names())} in {profiles.folder()}"
        raise InputError(f'no profile "{name}": {known}; start it with --profile')
    summary = profile.summary()
    if json:
        print_json(summary)
        return
    print_table(
        f"{summary.name}: scored on {summary.goals:,} of {summary.attacks:,}",
        ["Zone", "Shots", "Passes", "Goals", "Last ten", "Predictable"],
        (
            [zone.name, zone.shots, zone.passes, zone.goals, zone.last, _share(zone.predictability)]
            for zone in summary.zones
            if zone.shots or zone.passes
        ),
    )
    if summary.predictability is not None:
        print(f"Shot or pass could be called {_share(summary.predictability)} of the time; a coin gets 50%.")
    print(f"Kept in {profile.path}")


def _share(share: float | None) -> str:
    return "-" if share is None else f"{share:.0%}"
