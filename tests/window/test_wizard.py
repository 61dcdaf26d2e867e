from helpers import make_shoot
from wholeframe.jobs import training
from wholeframe_app.window.dialogs.models import ModelsDialog
from wholeframe_app.window.wizard.page import PageId
from wholeframe_app.window.wizard.wizard import TrainingWizard


def open_wizard(user, advanced=True):
    user.focus()
    user.press("Ctrl+T")
    wizard = user.window.findChildren(TrainingWizard)[-1]
    wizard.currentPage().advanced.heading.setChecked(advanced)
    return wizard


def go_to(user, wizard, page):
    while wizard.currentId() != page:
        user.click("Train" if wizard.currentId() == PageId.SETTINGS else "Next >", wizard)
    return wizard.currentPage()


def test_my_stars_teach_it_my_taste_and_the_grid_is_ranked_again(user, tmp_path):
    user.drop(make_shoot(tmp_path, 36))
    user.press(*["Shift+1"] * 18, *["Shift+5"] * 18)
    stars = {photo.id: photo.stars for photo in user.shown}
    wizard = open_wizard(user)
    review = go_to(user, wizard, PageId.REVIEW)
    user.wait(review.isComplete)
    assert "18 rated high, 18 low" in review.status.text() and review.previews[0][0].image
    assert "is better" in go_to(user, wizard, PageId.RESULTS).status.text() and wizard.page(PageId.TRAINING).points
    last = go_to(user, wizard, PageId.NAME)
    user.wait(lambda: all(line[0][0].image for line in last.previews))
    user.click("Finish", wizard)
    user.settle()
    assert user.window.library.card.name == "My taste" and {photo.id: photo.stars for photo in user.shown} == stars
    assert sum(photo.stars == 5 for photo in user.shown[:18]) >= 14

    user.window.commands["models.manage"].trigger()
    user.window.findChild(ModelsDialog).list.setCurrentRow(0)
    user.click("Rank with this")
    user.settle()
    assert [photo.id for photo in user.shown] == list(stars)

    dialog = user.window.findChild(ModelsDialog)
    dialog.list.setCurrentRow(1)
    dialog.export_to(tmp_path)
    user.wait(lambda: "My-taste-model" in dialog.about.text())
    dialog.import_from(tmp_path / "My-taste-model")
    user.wait(lambda: dialog.about.text() == "Imported “My taste”.")
    assert dialog.card.name == "My taste" and dialog.list.count() == 3


def test_a_round_of_pairs_teaches_it_too(user, tmp_path):
    user.drop(make_shoot(tmp_path, 24))
    wizard = open_wizard(user, advanced=False)
    ways = wizard.currentPage().ways
    user.wait(lambda: all(preview.image for preview in ways.previews["choices"]))
    assert ways.options.chosen == "choices"
    pairs = go_to(user, wizard, PageId.PAIRS)
    for _ in range(13):
        user.wait(lambda: pairs._pair)
        asked = pairs._pair
        user.click("← This one", wizard)
    user.click("Undo ↑", wizard)
    user.wait(lambda: pairs._pair == asked)
    go_to(user, wizard, PageId.TRAINING)
    user.wait(lambda: wizard.currentId() == PageId.NAME)
    assert wizard.draft.trained[0].labels == 12 == len(user.window.library.catalog.choices())


def test_too_few_labels_are_explained(user, shoot):
    user.drop(shoot)
    review = go_to(user, open_wizard(user), PageId.REVIEW)
    user.wait(lambda: not review.job.running)
    assert "Too few" in review.status.text() and not review.isComplete()


def test_a_stopped_run_is_offered_again_and_culling_goes_on_meanwhile(user, tmp_path):
    user.drop(make_shoot(tmp_path, 12))
    user.press(*["Shift+P"] * 6)
    wizard = open_wizard(user)
    wizard.currentPage().options.by_key["aggregation"].click()
    go_to(user, wizard, PageId.SETTINGS).epochs.setValue(150)
    page = go_to(user, wizard, PageId.TRAINING)
    user.focus()
    user.press("Left", "7")
    user.wait(lambda: page.points)
    user.click("Cancel", wizard)
    assert user.shown[5].label == "yellow" and training.unfinished(user.window.library)[0][0].epochs == 150
    user.click("Resume it", wizard := open_wizard(user))
    go_to(user, wizard, PageId.RESULTS)
    assert wizard.page(PageId.TRAINING).points[-1]["epoch"] == 150
