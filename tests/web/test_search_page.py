import re

from tests.support.helpers import user
from tests.web.site import words


def test_search_ranks_by_words_unless_asked_for_the_exact_text(site, db):
    db.create_session(session_id="best")
    db.append_messages("best", [user("<b>Webhooks</b> charged twice")])
    db.create_session(session_id="rest", title="Charging")
    db.append_messages("rest", [user(f"webhook {n}") for n in range(40)])

    found = site.get("search", q="why did the webhook charge twice")

    assert re.search("Webhooks.*Charging", words(found))
    assert "&lt;b&gt;<mark>Webhooks</mark>&lt;/b&gt; <mark>charged</mark>" in found.text
    assert site.follow(found, "More").text.count("<mark>") == 11
    assert "No message contains" in words(site.follow(found, "Exact text"))
    assert "Web<mark>hooks</mark>" in site.get("search", q="hooks", match="exact").text
