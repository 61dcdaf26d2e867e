"""Which of two photos the user preferred. These are labels of their taste."""

from collections.abc import Collection, Sequence

from sqlalchemy import Connection, delete, insert, select

from wholeframe.catalog.schema import choices

Choice = tuple[int, int]  # the winner's id, and the loser's


def read_choices(connection: Connection, among: Collection[int] | None = None) -> list[Choice]:
    query = select(choices)
    if among is not None:
        query = query.where(choices.c.winner_id.in_(among), choices.c.loser_id.in_(among))
    return [(winner, loser) for winner, loser in connection.execute(query)]


def replace_choices(connection: Connection, among: Collection[int], pairs: Sequence[Choice]) -> None:
    connection.execute(delete(choices).where(choices.c.winner_id.in_(among), choices.c.loser_id.in_(among)))
    if pairs:
        connection.execute(insert(choices), [{"winner_id": winner, "loser_id": loser} for winner, loser in pairs])
