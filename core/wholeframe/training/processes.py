"""This process's place among those that torchrun started. Without torchrun it is the only one."""

import os


def under_torchrun() -> bool:
    return "RANK" in os.environ


def rank() -> int:
    return int(os.environ.get("RANK", 0))


def rank_on_this_machine() -> int:
    return int(os.environ.get("LOCAL_RANK", 0))


def process_count() -> int:
    return int(os.environ.get("WORLD_SIZE", 1))


def is_main_process() -> bool:
    return rank() == 0
