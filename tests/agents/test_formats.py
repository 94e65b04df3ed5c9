"""The `lint` tool on projects in each format."""

from agents.agent import agent_in, needs_mcp
from linked_projects import LINKED
from support import write

pytestmark = needs_mcp


async def test_lint_follows_edits_to_other_files(tmp_path):
    async with agent_in(tmp_path) as agent:
        for name, project in LINKED.items():
            path, text = f"{name}/{project.referrer}", project.files[project.referrer]
            for files, count in ((project.files, 0), ({project.target: project.edited}, 1)):
                write(tmp_path / name, files)
                for asked in ({"paths": [path]}, {"text": text, "filename": path}):
                    rules = [each["rule"] for each in (await agent.data("lint", **asked))["findings"]]
                    assert rules.count(project.rule) == count, (name, asked)
