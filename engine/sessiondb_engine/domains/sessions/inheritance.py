"""What a session takes from the one that it is forked or resumed from."""

from sessiondb_proto.v1.session_pb2 import Session

from . import preferences
from .critic_rules import inherit_critic
from .frameworks import leave_state_behind
from .work_dirs import assign_work_dirs


def descend_from(heir: Session, parent: Session, now_ns: int) -> None:
    heir.parent_session_id = parent.id
    heir.root_session_id = parent.root_session_id
    heir.owner = parent.owner
    heir.labels.update(parent.labels)
    leave_state_behind(heir)
    heir.project_id = parent.project_id
    heir.prompt_override = parent.prompt_override
    heir.last_compaction_mode = parent.last_compaction_mode
    for name in ("tool_config", "style_control"):
        preferences.replace(heir, parent, name)

    def own(path: str) -> str:
        return heir.artifact_dir if path == parent.artifact_dir else path

    assign_work_dirs(heir, [own(path) for path in parent.work_dirs], own(parent.current_dir))
    inherit_critic(heir, parent, now_ns)
