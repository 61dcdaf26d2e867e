"""Turns the declared commands into Qt actions, and keeps them enabled and ticked as they should be."""

from PySide6.QtCore import QObject
from PySide6.QtGui import QAction, QKeySequence

from wholeframe_app.window.commands.context import Context
from wholeframe_app.window.commands.marks import mark_command_id
from wholeframe_app.window.commands.registry import Command, commands_in
from wholeframe_app.window.commands.sections import Section
from wholeframe_app.window.parts.icons import icon


class CommandActions(QObject):
    """An action for each command, by the command's id. Their keys work anywhere in the context's parent."""

    def __init__(self, commands: list[Command], context: Context) -> None:
        super().__init__(context.parent)
        self._commands = commands
        self._context = context
        self._actions = {command.id: self._action_for(command) for command in commands}
        self._enabled: dict[str, bool] = {}
        context.parent.addActions(list(self._actions.values()))
        context.on_change(self._update)
        self._update()

    def __getitem__(self, command_id: str) -> QAction:
        return self._actions[command_id]

    def for_mark(self, mark: str, value: object) -> QAction:
        return self._actions[mark_command_id(mark, value)]

    def of(self, section: Section) -> list[QAction]:
        return [self._actions[command.id] for command in commands_in(section)]

    def _action_for(self, command: Command) -> QAction:
        action = QAction(command.title, self, checkable=command.checked is not None)
        action.setShortcuts([QKeySequence(key) for key in command.keys])
        if command.icon:
            action.setIcon(icon(command.icon))
            action.setIconVisibleInMenu(False)
        shortcut = action.shortcut().toString(QKeySequence.SequenceFormat.NativeText)
        action.setToolTip(f"{command.tip} ({shortcut})" if shortcut else command.tip)
        action.triggered.connect(lambda: self._run(command))
        return action

    def _run(self, command: Command) -> None:
        self._update_tick(command)  # Qt has flipped it, though the command may change nothing
        if command.enabled(self._context):  # asked again, since a handler relies on it
            command.run(self._context)
        else:
            self._update()

    def _update_tick(self, command: Command) -> None:
        if command.checked:
            self._actions[command.id].setChecked(command.checked(self._context))

    def _update(self) -> None:
        """Runs at every step and mark, so each condition is asked once, and Qt is told only what is new."""
        conditions = {command.enabled for command in self._commands}
        holds = {condition: condition(self._context) for condition in conditions}
        for command in self._commands:
            enabled = holds[command.enabled]
            if enabled != self._enabled.get(command.id):
                self._enabled[command.id] = enabled
                self._actions[command.id].setEnabled(enabled)
            self._update_tick(command)
