from PIL import Image
from PySide6.QtWidgets import QApplication, QFileDialog

from helpers import hashes, make_shoot, sample, save
from wholeframe.ingest import cards
from wholeframe.jobs import watching


def test_a_card_is_offered_ingested_and_scored(user, tmp_path, monkeypatch):
    card = make_shoot(tmp_path / "card/DCIM/100", 4).parents[1]
    monkeypatch.setattr(cards, "plugged_in", lambda: [card])
    user.click("Ingest")
    dialog = user.dialog()
    user.type(str(tmp_path / "Wedding"))
    dialog.name.edit.setText("{albun}")
    assert "no field" in dialog.name.example.text() and not dialog.ok.isEnabled()
    dialog.name.edit.setText("{album}-{sequence}")
    assert "Wedding-1.CR3" in dialog.name.example.text()
    dialog.words["copyright"].setText("© Ann")
    user.press("Return")
    user.wait(lambda: "ingest" in user.window.banners.shown)
    user.wait(lambda: len(user.shown) == 4 and all(photo.score and photo.copyright == "© Ann" for photo in user.shown))
    assert sorted(photo.name for photo in user.shown) == [f"Wedding-{number}.jpg" for number in (1, 2, 3, 4)]


def test_folders_are_added_albums_merged_and_a_watch_takes_in_new_photos(user, tmp_path, monkeypatch):
    monkeypatch.setattr(watching, "QUIET_S", 0.3)
    for number, name in enumerate("abc"):
        save(tmp_path / f"{name}/{name}.jpg", sample(number))
    user.drop(tmp_path / "a")
    user.drop(tmp_path / "b")
    monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *_: str(tmp_path / "c"))
    user.window.commands["album.add_folder"].trigger()
    user.wait(lambda: len(user.shown) == 2)
    user.window.commands["album.merge"].trigger()
    user.click("Merge")
    user.wait(lambda: len(user.shown) == 3)
    assert [album.name for album in user.window.library.albums.all()] == ["b"]
    user.window.commands["album.watch"].trigger()
    save(tmp_path / "a/tethered.jpg", sample(4))
    user.wait(lambda: len(user.shown) == 4 and all(photo.score for photo in user.shown))


def test_describing_completes_changes_only_what_was_typed_and_is_undone(user, cli, tmp_path):
    shoot = make_shoot(tmp_path / "shoot", 2)
    cli("mark", shoot / "photo0.jpg", "--caption", "The rings", "--add-keyword", "ceremony")
    cli("mark", shoot, "--add-keyword", "Smith, Ann")
    user.drop(shoot)
    user.press("Ctrl+A", "Ctrl+K")
    keywords = user.dialog().fields["keywords"]
    user.press("Tab", "End")
    user.type(", cer")
    assert keywords.completer().currentCompletion() == "Smith, Ann, ceremony"
    keywords.completer().popup().hide()
    user.type("tain")
    user.click("OK")
    user.focus()

    def words():
        return {(photo.caption, photo.keywords) for photo in map(user.stored, user.shown)}

    assert words() == {("The rings", ("ceremony", "Smith, Ann", "certain")), (None, ("Smith, Ann", "certain"))}
    user.press("Ctrl+Z")
    assert words() == {("The rings", ("ceremony", "Smith, Ann")), (None, ("Smith, Ann",))}


def test_a_preset_is_saved_with_its_watermark_and_the_clients_list_selects(user, tmp_path):
    user.drop(make_shoot(tmp_path / "shoot", 3))
    user.press("Ctrl+A", "Ctrl+E")
    dialog = user.dialog()
    user.type(str(tmp_path / "out"))
    dialog.preset.setFocus()
    user.type("Client")
    dialog.fields.watermark.edit.setText("© Ann")
    dialog.fields.name.edit.setText("proof-{sequence}")
    user.wait(lambda: not dialog.preview.pixmap().isNull())
    user.click("Save as…")
    user.dialog()
    user.type("Proofs")
    user.press("Return")
    assert dialog.preset.currentText() == "Proofs" and user.window.library.settings.export_presets["Proofs"]["gallery"]
    user.click("Export", dialog)
    user.wait(lambda: "export" in user.window.banners.shown)
    assert list(hashes(tmp_path / "out")) == ["proof-1.jpg", "proof-2.jpg", "proof-3.jpg", "wholeframe.html"]
    user.focus()
    QApplication.clipboard().setText("proof-1.jpg\nproof-3.jpg")
    user.press("Ctrl+V")
    user.click("Select")
    assert [photo.name for photo in user.space.photos(user.space.selected_rows())] == ["photo0.jpg", "photo2.jpg"]


def test_rejects_leave_the_album_after_a_confirmation_with_the_count(user, tmp_path, monkeypatch):
    user.drop(make_shoot(tmp_path / "shoot", 2))
    name = user.space.photo.name
    user.press("X")
    monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *_: str(tmp_path / "away"))
    user.window.commands["file.move_rejects"].trigger()
    assert "1 rejected photo" in user.dialog().text() and not (tmp_path / "away").exists()
    user.click("Move")
    user.wait(lambda: len(user.shown) == 1)
    assert list(hashes(tmp_path / "away")) == [name]


def test_sidecars_are_written_as_marks_are_given_or_else_offered_on_quitting(user, cli, tmp_path):
    save(earlier := tmp_path / "shoot/z.jpg", Image.new("RGB", (90, 60)), seconds=900)  # which is ranked last
    cli("mark", earlier, "--stars", 1)
    user.drop(shoot := make_shoot(tmp_path / "shoot", 2))
    user.window.preferences.change(auto_sync=True)
    user.press("3")
    user.wait(lambda: len(list(shoot.glob("*.xmp"))) == 1 and not user.space.photo.unsynced)
    user.window.preferences.change(auto_sync=False)
    user.press("Right", "4", "Ctrl+Q")
    assert "2 photos" in user.dialog().text()
    user.click("Write sidecars and quit")
    user.wait(lambda: not user.window.isVisible())
    assert len(list(shoot.glob("*.xmp"))) == 3
