"""Sends generated requests, with what only a client that had been following along could know."""

import io
import json
from collections import Counter

from PIL import Image

from tests.importers import blocks

REQUESTS = "/api/fights/{fight_id}/requests"
EDITS = "/api/plans/{plan_id}/edits"
IN_LIBRARY = [["creature", "Quarry Brute"], ["map", "Cellar"]]
# A change may be taken, and yet leave something that cannot be shown.
AFTERWARDS = {
    REQUESTS: [
        "GET fights/1/story",
        "GET fights/1/preview",
        "GET fights/1/choices?creature=mira",
        "GET fights/1/choices?creature=giant",
        "GET players/view",
        "GET campaign",
    ],
    EDITS: [
        "GET plans/1/encounter",
        "GET plans/1/forecast?attacker=giant",
        "POST plans/1/fights",
        "GET campaign",
    ],
}
# JSON allows these, and a generator that follows a schema seldom or never makes them.
AWKWARD = [
    *("\ud800", "a\0b", " ", "{0}%s", "\u00b2", "9" * 5000, "A0", "1/0", "1e999"),
    *(-1, 0, 10**30, 0.5, float("nan"), float("inf"), None, True),
    *([], {}, [[]], [None], {"\ud800": 1}, json.loads("[" * 300 + "]" * 300)),
]


def spoiled(data, random):
    """With one value somewhere within it made awkward."""
    if isinstance(data, dict) and (keys := sorted(set(data) - {"type", "revision"})):
        key = random.choice(keys)
        return data | {key: spoiled(data[key], random)}
    if isinstance(data, list) and data:
        return [*data[:-1], spoiled(data[-1], random)]
    return random.choice(AWKWARD)


class Caller:
    """Its server has the bridge as fight 1. It adds a plan, a party, a library and an inbox."""

    def __init__(self, client, is_awkward):
        self.client = client
        self.is_awkward = is_awkward
        self.accepted = Counter()
        self.crashes = []
        picture = io.BytesIO()
        Image.new("RGB", (22, 12)).save(picture, "png")
        self.digest = self._post("uploads/picture", content=picture.getvalue())["digest"]
        self._post("plans", json={"example": "bridge"})
        self._post("plans/1/edits", json={"type": "adopt", "group": 2, "label": "mira"})
        backdrop = {"type": "picture", "digest": self.digest, "columns": 22, "rows": 12}
        self._post("plans/1/edits", json=backdrop)
        self._request({"type": "start"})
        self.bridge = self._get("fights/1/source").json()
        self.files = {
            "/api/uploads/backup": [self._get("backup").content],
            "/api/uploads/picture": [picture.getvalue()],
            "/api/uploads/library": [text.encode() for text in blocks.FILES.values()],
            "/api/plans/file": [self._get("plans/1/encounter").content],
        }

    def start_afresh(self):
        self._post("uploads/backup", content=self.files["/api/uploads/backup"][0])
        for _ in range(2):
            self._post("uploads/library", content=blocks.TEXT)
            self._post("uploads/library?filename=Cellar.dd2vtt", json=blocks.vtt_map())
            if len(self._get("stores").json()["library"]) < len(IN_LIBRARY):
                self._post("stores/inbox/acceptances", json={"items": IN_LIBRARY})

    def send(self, case, random):
        request = case.as_transport_kwargs(base_url=str(self.client.base_url))
        body = request.get("json")
        if case.path in self.files:
            file = random.choice(self.files[case.path])
            cut = random.randrange(2 * len(file))
            noise = random.randbytes(random.choice([1, 8])) if cut < len(file) else b""
            content = file[:cut] + noise + file[cut + len(noise) :]
        elif isinstance(body, dict):
            body = body | self._known(case, body, random)
            content = json.dumps(spoiled(body, random) if self.is_awkward else body)
        else:
            content = None if body is None else json.dumps(body)
        if self._try(case.method, request["url"], request["params"] or None, content):
            self.accepted[case.path] += 1
            if case.path in AFTERWARDS:
                method, path = random.choice(AFTERWARDS[case.path]).split()
                self._try(method, f"/api/{path}")

    def _try(self, method, url, query=None, content=None):
        headers = {"Content-Type": "application/json"}
        reply = self.client.request(method, url, params=query, content=content, headers=headers)
        # A trial has sent its 200 by the time that it could crash.
        is_trial = reply.is_success and url.endswith("/trials")
        cut_short = is_trial and not ('{"verdict"' in reply.text or '{"error"' in reply.text)
        if reply.is_server_error or cut_short:
            self.crashes.append(f"{reply.status_code} {method} {reply.url} {content!r:.2000}")
            # The server hangs up after a crash, and the next request must not race with that.
            reply.extensions["network_stream"].close()
        return reply.is_success

    def _known(self, case, body, random):
        if case.path == REQUESTS:
            if random.random() < 0.7:
                self._answer(random)
            return self._envelope()
        if case.path == EDITS and isinstance(body.get("group"), int):
            groups = self._get("plans/1").json()["groups"]
            return next(({"label": group["label"]} for group in groups[body["group"] :]), {})
        if case.method == "PATCH":
            item = self.client.get(case.formatted_path, params=case.query)
            return {"version": item.json()["version"]} if item.is_success else {}
        known = {"fights": 2} if case.path == "/api/trials" else {}
        if isinstance(body.get("encounter"), dict) and random.random() < 0.7:
            guests = body["encounter"].get("creature")
            cast = self.bridge["creature"] + (guests[:1] if isinstance(guests, list) else [])
            known["encounter"] = self.bridge | {"creature": cast}
        return known

    def _answer(self, random):
        if prompt := self._get("fights/1").json()["prompt"]:
            question = prompt["questions"][0]
            choice = {"choice": random.choice(question["options"])} if question["options"] else {}
            replies = [{"question": question["id"], **choice}]
            self._request({"type": "answer", "replies": replies, "roll_the_rest": True})

    def _request(self, message):
        content = json.dumps(self._envelope() | {"message": message})
        self._try("POST", "/api/fights/1/requests", content=content)

    def _envelope(self):
        return {"revision": self._get("fights/1").json()["revision"]}

    def _get(self, path):
        return self.client.get(f"/api/{path}").raise_for_status()

    def _post(self, path, **request):
        return self.client.post(f"/api/{path}", **request).raise_for_status().json()
