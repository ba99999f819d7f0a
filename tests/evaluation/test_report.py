from semlink.evaluation.report import tables
from semlink.evaluation.scores import Figure, Scores


def test_beaten_systems_are_numbered_and_unjudged_measures_left_out():
    names = list("abcdef")
    results = [
        Scores(name, {"b3": Figure(50, 100, 66.66, {}, list("abce") * (name == "f"))}, {}, None) for name in names
    ]
    ((columns, rows, title),) = tables(results)
    assert (title, columns) == ("B³", ["#", "System", "B³ P", "B³ R", "B³ F", "Beats"])
    assert rows[-1] == [6, "f", 50, 100, 66.7, "1-3 5"]
