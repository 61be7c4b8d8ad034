import tomllib

import pytest
from starlette.testclient import TestClient

from knockabout.app.hub import CampaignHub
from knockabout.server.access import Access
from knockabout.server.app import create_app
from knockabout.store.campaign import Campaign


class Editor:
    """One plan, through the routes that the page uses."""

    def __init__(self, client, plan_id):
        self.client, self.id, self.path = client, plan_id, f"/plans/{plan_id}"

    @property
    def view(self):
        return self.client.get(self.path).json()

    @property
    def tokens(self):
        return {token["id"]: token for token in self.view["tokens"]}

    @property
    def text(self):
        response = self.client.get(f"{self.path}/encounter")
        assert response.is_success, response.text
        return response.text

    @property
    def file(self):
        return tomllib.loads(self.text)

    def edit(self, type_, /, **fields):
        response = self.client.post(f"{self.path}/edits", json={"type": type_, **fields})
        assert response.is_success, response.text
        return response.json()

    def refusal(self, type_, status=400, /, **fields):
        """Its message. Nothing may have changed."""
        before = self.view
        response = self.client.post(f"{self.path}/edits", json={"type": type_, **fields})
        assert (response.status_code, self.view) == (status, before)
        return response.json()["error"]

    def group_of(self, creature_id):
        [group] = [one for one in self.view["groups"] if creature_id in one["ids"]]
        return {"group": group["group"], "label": group["label"]}

    def add_pc(self, name="Mira", **form):
        return self.edit("creature", pc=True, form={"name": name, "ac": "18", "hp": "44", **form})

    def move(self, creature_id, x, y):
        return self.edit("move", **self.group_of(creature_id), id=creature_id, to=[x, y])

    def rewind(self, way):
        return self.client.post(f"{self.path}/history/{way}").json()

    def start(self, **query):
        response = self.client.post(f"{self.path}/fights", params=query)
        assert response.is_success, response.text
        return response.json()["fight"]


class Gm:
    def __init__(self, campaign):
        app = create_app(CampaignHub(campaign, "", None), Access("token"))
        self.campaign = campaign
        self.client = TestClient(
            app, "http://localhost/api", headers={"Authorization": "Bearer token"}
        )

    def new(self, **origin):
        return self._editor(self.client.post("/plans", json=origin))

    def load(self, text):
        return self._editor(self.client.post("/plans/file?name=fight.toml", content=text.encode()))

    def _editor(self, response):
        assert response.is_success, response.text
        return Editor(self.client, response.json()["id"])

    def fight(self, fight_id):
        return self.client.get(f"/fights/{fight_id}").json()

    def play(self, fight_id, **message):
        revision = self.fight(fight_id)["revision"]
        request = {"revision": revision, "message": message}
        response = self.client.post(f"/fights/{fight_id}/requests", json=request)
        assert response.is_success, response.text


@pytest.fixture
def gm(tmp_path):
    campaign = Campaign(tmp_path / "campaign.sqlite")
    yield Gm(campaign)
    campaign.close()


@pytest.fixture
def plan(gm):
    return gm.new()
