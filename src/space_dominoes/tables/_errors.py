"""Why a table, or the server around it, said no."""

from space_dominoes import SpaceDominoesError

STATUS = {
    code: status
    for status, codes in {
        400: "bad_json bad_host",
        401: "bad_token",
        403: "not_your_turn not_host no_hint wrong_code bad_origin not_this_computer",
        404: "no_such_table no_such_round not_found",
        405: "wrong_method",
        408: "too_slow",
        409: "stale_version table_full match_over match_not_over not_in_lobby "
        "cannot_undo cannot_end seat_in_use too_few_players no_network",
        413: "too_large",
        422: "bad_request bad_name bad_seats bad_level too_deep not_a_player host_must_stay setup_is_private",
        429: "rate_limited",
        500: "server_fault",
        503: "try_again disk_full coach_busy",
    }.items()
    for code in codes.split()
}


class TableError(SpaceDominoesError):
    """A refusal, with the HTTP status that its code calls for."""

    def __init__(self, code: str, /, **params: object) -> None:
        super().__init__(code, **params)
        self.status = STATUS[code]
