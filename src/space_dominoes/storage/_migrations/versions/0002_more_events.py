"""New kinds of event. The shape stays; the number makes an earlier release refuse what it cannot replay."""

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    pass
