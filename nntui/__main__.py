"""Where the `nntui` command starts."""


def main() -> None:
    try:
        from nntui import cli  # most of a short run is spent importing, so Ctrl-C often lands here

        cli.main()
    except KeyboardInterrupt:
        raise SystemExit(130) from None


if __name__ == "__main__":
    main()
