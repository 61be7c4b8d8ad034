"""No module leads back to itself, even through an import in a function or for types alone."""

from graphlib import CycleError, TopologicalSorter

import grimp


def cycle_in(package):
    graph = grimp.build_graph(package, cache_dir=None)
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    try:
        TopologicalSorter(imports).prepare()
    except CycleError as error:
        return error.args[1]
    return []


def test_the_package_has_none():
    assert cycle_in("knockabout") == []


def test_one_that_is_hidden_from_the_interpreter_is_found(tmp_path, monkeypatch):
    package = tmp_path / "looped"
    package.mkdir()
    (package / "__init__.py").touch()
    (package / "a.py").write_text("if TYPE_CHECKING:\n    import looped.b\n")
    (package / "b.py").write_text("def late():\n    import looped.a\n")
    monkeypatch.syspath_prepend(tmp_path)
    assert set(cycle_in("looped")) == {"looped.a", "looped.b"}
