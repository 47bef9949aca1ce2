"""Long runs of random input: `python -m tests.fuzz --runs 300`."""

import signal

import click

from tests.fuzz.runs import STARTS, run


@click.command(context_settings={"show_default": True})
@click.option("--runs", default=300)
@click.option("--events", default=300, help="In each run.")
@click.option("--first", default=0, help="The seed of the first run.")
def main(runs, events, first):
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that no app is left running
    failures = 0
    for seed in range(first, first + runs):
        try:
            run(seed, events)
            outcome = "passed"
        except AssertionError as error:
            outcome, failures = f"FAILED\n{error}", failures + 1
        click.echo(f"seed {seed} ({[*STARTS][seed % len(STARTS)]}) {outcome}")
    click.echo(f"{runs - failures} of {runs} runs of {events} events passed.")
    raise SystemExit(bool(failures))


if __name__ == "__main__":
    main()
