"""How marks found in files meet the marks in the catalog."""

from typing import NamedTuple

from wholeframe.photos.marks import Marks, Statement, same


class SyncState(NamedTuple):
    marks: Marks
    synced: Marks
    seen: dict[str, Statement]


def first_reading(statements: dict[str, Statement]) -> SyncState:
    marks = Marks(**{name: value for said in statements.values() for name, value in said.items()})
    return SyncState(marks, marks, statements)


def rereading(standing: SyncState, statements: dict[str, Statement], moved: bool) -> SyncState:
    """Take up what was set in another program, unless it would replace an unsynced mark or clear any.

    What is not taken up stays different from `seen`, which is how a sync knows to ask. It is never taken up
    later either. A photo that has `moved` may have landed beside another photo's sidecar.
    """
    marks, synced = standing.marks._asdict(), standing.synced._asdict()
    seen = {source: dict(standing.seen.get(source, {})) for source in statements}
    for source, said in statements.items():
        for name in Marks._fields:
            theirs = said.get(name)
            if same(theirs, seen[source].get(name)):
                continue
            declined = f"declined {name}"
            welcome = same(marks[name], synced[name]) and not (moved and any(standing.marks))
            if same(theirs, marks[name]) or (theirs and welcome and not same(theirs, seen[source].get(declined))):
                marks[name] = synced[name] = seen[source][name] = theirs or marks[name]
            elif theirs:
                seen[source][declined] = theirs
    for name, mine in marks.items():
        if mine and not any(same(said.get(name), mine) for said in statements.values()):
            synced[name] = None
    return SyncState(Marks(**marks), Marks(**synced), seen)


def contested(mine: Marks, theirs: Statement, seen: Statement) -> list[str]:
    """The marks that another program changed, to something other than ours, since we read them."""
    return [
        name
        for name, value in mine._asdict().items()
        if not same(theirs.get(name), seen.get(name)) and not same(theirs.get(name), value)
    ]
