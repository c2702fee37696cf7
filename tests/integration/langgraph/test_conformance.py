from langgraph.checkpoint.conformance import checkpointer_test, validate

from sessiondb.adapters.langgraph import Saver


def test_all_81_of_langgraphs_own_tests_pass(store, loop):
    namespaces = iter(range(100))

    @checkpointer_test(name="sessiondb")
    async def fresh_saver():
        yield Saver(store.connect(namespace=f"n{next(namespaces)}"))

    results = loop.run(validate(fresh_saver)).to_dict()["results"].values()

    assert [failure for result in results for failure in result["failures"]] == []
    assert sum(result["tests_passed"] for result in results) == 81
