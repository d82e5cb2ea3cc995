def test_the_best_cutoff_is_the_one_in_the_text(lesson):
    lab = lesson.lab("flipper_rule")
    best = max(lab.controls["cutoff"].values, key=lambda c: lab.at(cutoff=c)["accuracy"])
    assert best == lesson.best_cutoff == 206
    assert "8 of 342 birds wrong" in lab.at(cutoff=best).caption
