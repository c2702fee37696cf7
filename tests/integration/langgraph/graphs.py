"""Small real graphs whose models are plain functions."""

import operator
import random
from typing import Annotated, TypedDict

from langchain_core.messages import AIMessage, HumanMessage
from langgraph.channels.delta import DeltaChannel
from langgraph.checkpoint.conformance.test_utils import generate_checkpoint
from langgraph.graph import START, MessagesState, StateGraph, add_messages
from langgraph.types import interrupt

USAGE = {"input_tokens": 100, "output_tokens": 10, "total_tokens": 110}


def on(thread_id, **options):
    return {"configurable": {"thread_id": thread_id, **options}}


def noise(seed, size):
    return random.Random(seed).randbytes(size)


def put_state(saver, config, values, **metadata):
    checkpoint = generate_checkpoint(
        channel_values=values, channel_versions=dict.fromkeys(values, 1)
    )
    return saver.put(config, checkpoint, metadata, checkpoint["channel_versions"])


def one_node(schema, node, saver, **options):
    builder = StateGraph(schema).add_node("node", node, input_schema=schema)
    return builder.add_edge(START, "node").compile(saver, **options)


def echo(state):
    asked = state["messages"][-1].content
    reply = AIMessage(
        f"re {asked}",
        id=f"re {asked[:20]}",
        usage_metadata=USAGE,
        response_metadata={"model_name": "echo-1"},
    )
    return {"messages": [reply]}


def _add_all(messages, updates):
    for update in updates:
        messages = add_messages(messages, update)
    return messages


def _extend(items, updates):
    return [*items, *(item for update in updates for item in update)]


class DeltaMessages(TypedDict):
    messages: Annotated[list, DeltaChannel(_add_all, snapshot_frequency=5)]


class Tallies(TypedDict):
    often: Annotated[list, DeltaChannel(_extend, snapshot_frequency=3)]
    seldom: Annotated[list, DeltaChannel(_extend, snapshot_frequency=7)]


def chat(saver, schema=MessagesState):
    return one_node(schema, echo, saver)


def say(graph, config, *texts, **options):
    for text in texts:
        state = graph.invoke({"messages": [HumanMessage(text, id=text[:20])]}, config, **options)
    return [message.content for message in state["messages"]]


def tally(saver):
    """Each run adds the next number to two delta channels, whose snapshots seldom coincide."""
    return one_node(
        Tallies, lambda s: {name: [len(s[name])] for name in ("often", "seldom")}, saver
    )


def counted(count):
    return {"often": list(range(count)), "seldom": list(range(count))}


class Steps(TypedDict):
    steps: Annotated[list, operator.add]


class Review(TypedDict):
    verdict: str


def approval(saver):
    """Two parallel nodes, then a subgraph that stops to ask, then a last node."""
    inner = one_node(Review, lambda _: {"verdict": interrupt("Ship it?")}, None)
    builder = StateGraph(Steps)
    for name in ("left", "right", "finish"):
        builder.add_node(name, lambda _, name=name: {"steps": [name]})
    builder.add_node("review", lambda _: {"steps": [inner.invoke({"verdict": ""})["verdict"]]})
    builder.add_edge(START, "left").add_edge(START, "right").add_edge(["left", "right"], "review")
    return builder.add_edge("review", "finish").compile(saver)
