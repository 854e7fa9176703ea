"""`attrition serve`."""

from pathlib import Path

import click
from platformdirs import user_data_path

from attrition_tabletop.cli.verbosity import verbose_option

PEM_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)


@click.command()
@click.option(
    "--host", default="0.0.0.0", show_default="every interface", help="The address that phones connect to."
)
@click.option(
    "--port",
    type=click.IntRange(0, 65534),
    default=8626,
    show_default=True,
    help="The laptop's port. Phones use the next one. 0 finds two that are free.",
)
@click.option(
    "--data",
    type=click.Path(file_okay=False, path_type=Path),
    default=lambda: user_data_path("attrition-tabletop", appauthor=False),
    show_default="your user data directory",
    help="The directory where everything is saved.",
)
@click.option("--cert", type=PEM_FILE, help="A certificate that phones trust, in place of a self-made one.")
@click.option("--key", type=PEM_FILE, help="The key of --cert, unless it is in the same file.")
@click.option("--new-secret", is_flag=True, help="Replace the secret, so that old join links stop working.")
@click.option(
    "--recover", is_flag=True, help="If the database is damaged, continue from an automatic backup."
)
@verbose_option
def serve(
    host: str, port: int, data: Path, cert: Path | None, key: Path | None, new_secret: bool, recover: bool
) -> None:
    """Start the companion for the phones at the table.

    Prints a link for this laptop, and a link and QR code for phones on the same network.

    \b
    Examples:
      attrition serve
      attrition serve --port 9000 --data club-night
    """
    # Imported here, so that --help does not load the web framework.
    from companion_api.desktop import certificate, network, server
    from companion_api.desktop.frontend import mount_page
    from companion_api.desktop.host import DesktopHost
    from companion_api.desktop.listener import Listener
    from companion_api.desktop.local_access import grant_local_administrator
    from companion_api.desktop.network_monitor import NetworkMonitor
    from companion_api.http.app import create_app

    if key and not cert:
        raise click.UsageError("--key needs --cert.")
    tls_context = certificate.create_tls_context(cert, key) if cert else None
    with DesktopHost(data, should_recover=recover) as desktop_host:
        laptop_socket, phone_socket = network.bind_sockets(host, port)
        if new_secret:
            desktop_host.application.secret.replace()
        mount_page(app := create_app(desktop_host.application))
        laptop_listener, phone_listener = Listener(grant_local_administrator(app)), Listener(app)
        phone_listener.config.ssl = tls_context
        monitor = NetworkMonitor(desktop_host, phone_listener, host, laptop_socket.getsockname()[1], cert)
        listeners = {laptop_listener: laptop_socket, phone_listener: phone_socket}
        server.run_server(listeners, desktop_host.storage, monitor.refresh_addresses)
