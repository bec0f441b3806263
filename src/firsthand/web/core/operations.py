"""Operations for migrations that move or rename a model, and leave its table as it is."""

from django.db import migrations
from django.db.migrations.operations.base import Operation
from django.db.migrations.state import ProjectState


class AdoptModel(Operation):
    """Take over a model that no other model points at from another app."""

    def __init__(self, old_app: str, name: str) -> None:
        self.old_app, self.name = old_app, name.lower()

    def state_forwards(self, app_label: str, state: ProjectState) -> None:
        model = state.models[self.old_app, self.name].clone()
        model.app_label = app_label
        model.options.setdefault("db_table", f"{self.old_app}_{self.name}")
        state.remove_model(self.old_app, self.name)
        state.add_model(model)

    def database_forwards(self, *arguments: object, **named: object) -> None:
        pass

    def database_backwards(self, *arguments: object, **named: object) -> None:
        pass


def rename_model(old: str, new: str, table: str) -> Operation:
    renaming = [migrations.AlterModelTable(old, table), migrations.RenameModel(old, new)]
    return migrations.SeparateDatabaseAndState(state_operations=renaming)
