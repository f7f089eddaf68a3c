"""Ask Airflow who has sent a request."""

from airflow.api_fastapi.app import get_auth_manager
from airflow.api_fastapi.auth.managers.models.resource_details import AccessView
from airflow.api_fastapi.core_api.security import get_user
from fastapi import HTTPException, Request
from starlette.concurrency import run_in_threadpool

from textspur.web.gate import AirflowUser


async def airflow_user(request: Request) -> AirflowUser | None:
    try:
        user = await get_user(request, None, None)
    except HTTPException:
        return None
    # Auth managers have no common notion of a role. The simple one and FAB's both keep the whole
    # audit log for admins, while they show connections and the configuration to operators too.
    is_admin = await run_in_threadpool(
        get_auth_manager().authorize_view, access_view=AccessView.AUDIT_LOGS_ALL, user=user
    )
    return AirflowUser(user.get_name(), is_admin)
