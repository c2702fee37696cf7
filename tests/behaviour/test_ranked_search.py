"""What `search` finds, in which order, and how it follows the store."""

import random
from datetime import timedelta
from itertools import islice

import pytest

import sessiondb
from sessiondb.types import HitSource
from tests.importers.transcripts import load
from tests.support.helpers import assistant, fails, moment, user


@pytest.fixture
def db(embedded):
    return embedded.connect()


def talk(db, session_id, *messages, **session):
    db.create_session(session_id=session_id, exist_ok=True, **session)
    db.append_messages(session_id, [user(m) if isinstance(m, str) else m for m in messages])


def found(db, query, **filters):
    return [(hit.session_id, hit.seq) for hit in db.search(query, **filters)]


def sessions(db, query, **filters):
    return [hit.session_id for hit in db.search(query, **filters)]


def marked(hit):
    return [hit.snippet[each.start : each.end] for each in hit.matches]


def test_a_question_finds_its_answer_first(client, clock):
    talk(client, "other", "The webhook is registered", "Why is the sky blue?")
    answer = assistant("Retried\n webhooks charged the card twice.", id="m")
    talk(client, "billing", "Hello", answer, title="Payments")

    best, second = client.search("why did the webhook charge twice")

    assert (best.session_id, best.title, best.seq) == ("billing", "Payments", 2)
    assert (best.message_id, best.role, moment(best.timestamp)) == ("m", "assistant", clock())
    assert best.snippet == "Retried webhooks charged the card twice."
    assert marked(best) == ["webhooks", "charged", "twice"]
    assert (second.session_id, second.seq) == ("other", 1)
    assert best.score > second.score > 0


TEXTS = {
    "stem": "The deployments were failing",
    "irregular": "I bought a lamp",
    "snake": "Compiling phoenix_live_view now",
    "camel": "see TeamSheet and HTTPServer",
    "inner": "WebSocketPool and OAuth2Client",
    "json": r'{"out": "one\nwalrus", "why": "\u9000\u8d27 na\u00efve"} {"cut": "sh',
    "string": r'"two\notters"',
    "windows": r"[INFO] C:\temp\reports",
    "path": "edit src/auth/login_form.py today",
    "brand": "GitHub Actions broke",
    "accent": "Le café de Straße",
    "colour": "Build \x1b[31mBROKEN\x1b[0m",
    "chinese": "为什么支付接口会重复扣款",
    "japanese": "東京でデータベースを移行した",
    "korean": "결제가 두 번 되었습니다",
    "thai": "ฐานข้อมูลล่มเมื่อวาน",
    "russian": "Сервер УПАЛ",
    "hindi": "डेटाबेस बंद है",
    "arabic": "مَرْحَبًا بك",
    "hebrew": "שָׁלוֹם",
    "greek": "Καλημέρα",
    "turkish": "İstanbul",
    "common": "to be or not to be",
    "hash": "commit " + "9f" * 32,
    "wide": "\uff21\uff30\uff29 key",
}
QUERIES = {
    "deploy fails": ("stem", ["deployments", "failing"]),
    "what did I buy?": ("irregular", ["bought"]),
    "phoenix_live_view": ("snake", ["phoenix", "live", "view"]),
    "PhoenixLiveView": ("snake", ["phoenix", "live", "view"]),
    "view": ("snake", ["view"]),
    "teamsheet": ("camel", ["TeamSheet"]),
    "team_sheet": ("camel", ["TeamSheet"]),
    "server": ("camel", ["HTTPServer"]),
    "websocket oauth2": ("inner", ["WebSocketPool", "OAuth2Client"]),
    "walrus 退货 naïve": ("json", ["walrus", "退货", "naïve"]),
    "otter": ("string", ["otters"]),
    "temp reports": ("windows", ["temp", "reports"]),
    "login_form.py": ("path", ["login", "form", "py"]),
    "auth": ("path", ["auth"]),
    '"github actions"': ("brand", ["GitHub", "Actions"]),
    "CAFE strasse": ("accent", ["café", "Straße"]),
    "\x1b[1mbuild\x1b[0m": ("colour", ["Build"]),
    "重复扣款的原因": ("chinese", ["重复扣款"]),
    "款": ("chinese", ["款"]),
    '"支付接口"': ("chinese", ["支付接口"]),
    "データベース": ("japanese", ["データベース"]),
    "결제": ("korean", ["결제"]),
    "ข้อมูล": ("thai", ["ข้อมูล"]),
    "упал": ("russian", ["УПАЛ"]),
    "डेटाबेस": ("hindi", ["डेटाबेस"]),
    "مرحبا": ("arabic", ["مَرْحَبًا"]),
    "שלום": ("hebrew", ["שָׁלוֹם"]),
    "καλημερα": ("greek", ["Καλημέρα"]),
    "istanbul": ("turkish", ["İstanbul"]),
    "to be or not": ("common", ["to", "be", "or", "not", "to", "be"]),
    "9f" * 32: ("hash", ["9f" * 32]),
    "api": ("wide", ["\uff21\uff30\uff29"]),
}


def test_words_are_found_in_their_other_forms_and_in_any_script(db):
    for name, text in TEXTS.items():
        talk(db, name, text)

    answers = {query: [(h.session_id, marked(h)) for h in db.search(query)] for query in QUERIES}

    assert answers == {query: [answer] for query, answer in QUERIES.items()}
    assert found(db, "京都") == found(db, "the zebra") == []


def test_a_whole_identifier_outranks_its_parts_and_quotes_make_a_phrase(db):
    talk(db, "parts", "view the live phoenix")
    talk(db, "whole", "we upgraded the library phoenix_live_view last week")
    talk(db, "row", "a phoenix live view")

    assert sessions(db, "phoenix_live_view") == ["whole", "row", "parts"]
    assert sessions(db, '"the live phoenix"') == sessions(db, "“live phoenix”") == ["parts"]
    assert set(sessions(db, '"live phoenix" upgraded')) == {"parts", "whole"}


def test_no_query_is_a_syntax_error(db):
    talk(db, "s", "near the webhook")
    odd = ['"', "(", "*", "a:b", "AND", "-", "[1 TO", "\\", "^2~", "\x00", "'", "😀", '""', "0p0"]

    for text in odd:
        assert found(db, f"{text} webhook {text}") == [("s", 1)], text
        assert found(db, text) == [], text
    assert found(db, "") == found(db, " ") == []
    assert found(db, " ".join(f"w{n}" for n in range(5_000)) + " webhook") == [("s", 1)]
    with fails(sessiondb.LimitExceeded, "TOO_LARGE"):
        db.search("x" * 300_000)


def test_any_text_is_found_by_itself_with_a_sound_snippet(db, caplog):
    generator = random.Random(0)
    pieces = [
        *"aZ9_-./:\"' \n\t\x00İßﬁ́é漢字かーｶ한ก้ि्😀️“”…ǅ٣²ש",
        "the",
        "fooBar",
        "\x1b[1m",
        "x" * 140,
    ]
    texts = ["".join(generator.choices(pieces, k=generator.randint(1, 25))) for _ in range(80)]
    talk(db, "s", *(f"{text} word{n}" for n, text in enumerate(texts)))

    for n, text in enumerate(texts):
        assert ("s", n + 1) in found(db, f"word{n}")
        for hit in islice(db.search(text), 20):
            bounds = [0, *(at for each in hit.matches for at in (each.start, each.end))]
            assert sorted([*bounds, len(hit.snippet)]) == [*bounds, len(hit.snippet)], hit
    assert caplog.text == ""


def test_it_covers_titles_tool_calls_and_thinking_and_no_other_field(db):
    call = {"id": "c", "name": "grep", "arguments": '{"for": "line\\nzebra caf\\u00e9"}'}
    talk(db, "call", assistant("", tool_calls=[call]))
    talk(db, "thought", assistant("Done", metadata={"thinking": "Is it a zebra?"}))
    talk(db, "title", "Hello", title="The zebra")
    talk(db, "hidden", user("Hello", metadata={"note": "zebra"}, payload=b"zebra"))
    talk(db, "both", "A zebra", title="A zebra")

    assert {(hit.session_id, hit.seq, hit.source) for hit in db.search("zebra")} == {
        ("call", 1, HitSource.HIT_SOURCE_TOOL_CALL),
        ("thought", 1, HitSource.HIT_SOURCE_THINKING),
        ("title", 0, HitSource.HIT_SOURCE_TITLE),
        ("both", 1, HitSource.HIT_SOURCE_CONTENT),
    }
    assert sessions(db, "café") == sessions(db, "grep") == ["call"]


def test_a_snippet_shows_where_most_of_the_words_are(db):
    filler = "lorem ipsum " * 500
    talk(db, "s", f"{'webhook ' * 300}{filler} the webhook was charged twice {filler}")

    (hit,) = db.search("webhook charge twice")

    assert marked(hit) == ["webhook", "charged", "twice"]
    assert hit.snippet.startswith(("…lorem", "…ipsum"))
    assert hit.snippet.endswith(("lorem…", "ipsum…"))
    assert len(hit.snippet) <= 202


def test_a_match_in_a_neighbour_raises_a_hit(db):
    talk(db, "with", "About the webhook", "It charged twice, yes")
    talk(db, "without", "About the weather", "It charged twice, no")

    assert found(db, "charged twice")[0] == ("without", 2)
    assert found(db, "webhook charged twice", role="user")[-1] == ("without", 2)


def test_repeats_and_injected_text_rank_low(db):
    for n in range(3):
        talk(db, f"copies{n}", *["webhook failed"] * 150)
    talk(db, "plan", user("webhook failed: fix the webhook", kind="injection"))
    talk(db, "tags", "<system-reminder>webhook failed</system-reminder>\nWhat is a zebra?")
    talk(db, "said", "I wonder whether that webhook is the one which we wrote about last week")

    hits = list(db.search("webhook failed", page_size=200))

    assert [hit.session_id[:4] for hit in hits[:5]] == ["copi", "said", "plan", "tags", "copi"]
    assert sessions(db, "zebra wonder")[0] == "tags"
    assert len({(hit.session_id, hit.seq) for hit in hits}) == len(hits) == 453
    assert [hit.score for hit in hits] == sorted((hit.score for hit in hits), reverse=True)


def test_a_streamed_answer_is_one_hit_in_its_latest_version(db):
    db.create_session(session_id="s")
    for text in ("The okapi", "The zebra", "The zebra runs", "The zebra runs far"):
        parts = [{"type": "text", "text": text}]
        db.append_items("s", [{"id": "a", "role": "assistant", "parts": parts}], "ai_sdk")

    assert [hit.snippet for hit in db.search("zebra", page_size=1)] == ["The zebra runs far"]
    assert [hit.snippet for hit in db.search("okapi")] == ["The okapi"]


def test_filters(client, clock):
    start = clock()
    talk(client, "a", "zebra one", owner="ana", project_id="p", labels={"env": "ci", "x": "1"})
    later = clock.advance(days=1)
    talk(client, "b", "zebra two", assistant("a zebra, a zebra"), owner="bo", labels={"env": "ci"})
    talk(client, "c", "zebra three", hidden=True, labels={"cwd": "/src/p"})

    def only(**filters):
        return sorted(found(client, "zebra", **filters))

    assert only(owner="ana") == only(project_id="p") == only(session_id="a") == [("a", 1)]
    assert only(labels={"env": "ci", "x": "1"}) == only(until=later) == [("a", 1)]
    assert only(project="p") == [("a", 1), ("c", 1)]
    assert only(owner="") == [("c", 1)]
    assert only(role="Assistant") == [("b", 2)]
    assert only(since=later, role="user", labels={"env": "ci"}) == [("b", 1)]
    assert only(since=start, one_per_session=True) == [("a", 1), ("b", 2), ("c", 1)]
    assert only(owner="nobody") == only(owner="bo", session_id="a") == []
    assert only(since=later + timedelta(microseconds=1)) == []
    assert only(since=later, until=start) == []
    with fails(sessiondb.NotFound, "SESSION_NOT_FOUND"):
        only(session_id="missing")

    client.update_session("a", owner="bo", title="Stripes")
    assert only(owner="ana") == []
    assert found(client, "stripes", owner="bo") == [("a", 0)]


def test_one_long_session_does_not_hide_the_others(db):
    talk(db, "quiet", "a zebra walked past the window of the office this morning")
    talk(db, "long", *(f"zebra {n}" for n in range(600)))

    assert sessions(db, "zebra", one_per_session=True, page_size=1) == ["long", "quiet"]


def test_pages_keep_their_order_through_writes_and_drop_what_is_deleted(client):
    for n in range(7):
        talk(client, f"s{n}", "zebra " * (7 - n))
    pages = client.search("zebra", page_size=2).pages()
    first = next(pages)

    talk(client, "new", "zebra " * 20)
    client.delete_session("s3")
    assert sessions(client, "zebra")[0] == "new"

    rest = [hit.session_id for page in pages for hit in page.hits]
    assert [hit.session_id for hit in first.hits] + rest == ["s0", "s1", "s2", "s4", "s5", "s6"]
    assert len(found(client, "zebra", page_token=first.next_page_token)) == 5
    with fails(sessiondb.InvalidArgument, "INVALID_PAGE_TOKEN"):
        found(client, "horse", page_token=first.next_page_token)


def test_each_write_shows_in_the_next_search(client):
    assert found(client, "zebra") == []
    talk(client, "keep", "Hello")
    talk(client, "s", "zebra", title="Okapi")
    assert found(client, "zebra") == [("s", 1)]

    client.pop_message("s")
    client.update_session("s", title="Giraffe")
    assert found(client, "zebra okapi") == [("s", 1)]
    client.rewrite_messages("s", [user("horse")])
    assert (found(client, "horse"), found(client, "giraffe")) == ([("s", 2)], [("s", 0)])
    assert found(client, "zebra") == []
    client.delete_session("s")
    talk(client, "s", "pony")
    assert found(client, "horse giraffe pony") == [("s", 1)]


def test_a_shared_message_is_listed_once_and_only_for_those_who_have_it(client):
    talk(client, "parent", user("zebra one", id="m"), "zebra two", owner="ana")
    fork = client.fork_from_message("parent", "m").id
    client.update_session(fork, owner="bo")

    assert sorted(found(client, "zebra")) == [("parent", 1), ("parent", 2)]
    assert found(client, "zebra", owner="bo") == [(fork, 1)]
    assert found(client, "zebra", session_id=fork) == [(fork, 1)]
    client.delete_session("parent")
    assert found(client, "zebra") == [(fork, 1)]


def test_namespaces_are_apart(store):
    for name in ("team", "Team", ".."):
        talk(store.connect(namespace=name), name, "zebra")

    for name in ("team", "Team", ".."):
        assert sessions(store.connect(namespace=name), "zebra") == [name]


def test_two_remembered_words_find_the_message_in_real_transcripts(samples, db):
    load(db, samples / "claude-code" / "long-compacted")
    load(db, samples / "codex")

    for query in ("network TeamSheet", "compiling phoenix_live_view", "Assessing environment"):
        assert not db.search_messages(query)
        top = islice(db.search(query), 3)
        logs = ((hit, db.list_messages(hit.session_id, view="log")) for hit in top)
        texts = [f"{m.content} {m.metadata}" for hit, log in logs for m in log if m.seq == hit.seq]
        words = query.lower().split()
        assert any(all(word in text.lower() for word in words) for text in texts), query
