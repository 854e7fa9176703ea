from concurrent.futures import ThreadPoolExecutor

from print.orders import orders_pdf


def test_concurrent_rendering_matches_sequential_rendering():
    with ThreadPoolExecutor(4) as pool:
        assert set(pool.map(lambda _: orders_pdf(), range(4))) == {orders_pdf()}
