"""The baseline of `load`: FastAPI routes that make one insert, as durably as the server, and nothing else."""

import sys

import sqlalchemy as sa
import uvicorn
from fastapi import FastAPI
from pydantic import BaseModel
from space_dominoes.tables._database import open_database

engine = open_database(sys.argv[1])
rows = sa.Table(
    "bare", sa.MetaData(), sa.Column("id", sa.Integer, primary_key=True), sa.Column("move", sa.Text)
)
rows.create(engine)
add = rows.insert()
app = FastAPI()


class Move(BaseModel):
    version: int
    move: str


@app.post("/on-a-thread")
def on_a_thread(body: Move) -> dict[str, int]:
    with engine.begin() as connection:
        connection.execute(add, {"move": body.move})
    return {"version": body.version + 1}


@app.post("/on-the-loop")
async def on_the_loop(body: Move) -> dict[str, int]:
    return on_a_thread(body)


uvicorn.run(app, port=int(sys.argv[2]), log_level="warning")
