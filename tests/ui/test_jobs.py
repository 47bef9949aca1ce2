"""Slow work shows its progress, and Esc stops it and leaves everything as it was."""

import asyncio
import time
from threading import Event

from nntui import progress
from nntui.methods.request import Request
from tests.driving import request_for, using


async def until(condition):
    async with asyncio.timeout(10):
        while not condition():
            await asyncio.sleep(0.01)


async def test_escape_cancels_slow_work(monkeypatch):
    stopped = Event()

    def endless(request, dataset):
        try:
            while True:
                progress.report(0.4)
                time.sleep(0.005)
        finally:
            stopped.set()

    async with using(request_for(seed=2512)) as user:
        await user.press("right", "d")
        monkeypatch.setattr(Request, "run", endless)
        user.app.simulate_key("enter")
        await until(lambda: "40%" in user.sees and "esc cancel" in user.sees)
        await user.press("escape")
        await until(stopped.is_set)
        assert "Cancelled." in user.told and "40%" not in user.sees
        assert "iris · seed 2512" in user.sees and "test sample 2 of 38" in user.sees
