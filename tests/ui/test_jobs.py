"""Slow work shows its progress, and Esc stops it and leaves everything as it was."""

import asyncio
import time
from threading import Event

from nntui import progress
from nntui.methods.request import Request
from nntui.ui.app import NnApp
from nntui.ui.screens.explorer import Explorer
from tests.driving import User, request_for, using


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


async def test_escape_during_the_first_run_leaves_the_app_open(monkeypatch):
    def endless(request, dataset):
        while True:
            progress.report(0.4)
            time.sleep(0.005)

    monkeypatch.setattr(Request, "run", endless)
    async with NnApp(lambda: Explorer(request_for())).run_test() as pilot:
        user = User(pilot)
        await until(lambda: "esc cancel" in user.sees)
        await user.press("escape")
        assert "start again" in user.sees
        monkeypatch.setattr(Request, "run", lambda own, data: own.method.run(data, own.settings))
        await user.press("b")
        await user.type("2512")
        assert "iris · seed 2512" in user.sees and "start again" not in user.sees
