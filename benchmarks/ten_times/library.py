"""Timings of library calls in a warmed-up Python process."""

from functools import partial
from pathlib import Path

from attrition_tabletop import simulate
from attrition_tabletop.chronicle import chronicle
from attrition_tabletop.notation import load_war
from attrition_tabletop.order_code import OrderCode
from attrition_tabletop.zones import simulation
from attrition_tabletop.zones.abilities.suggestions import suggest_ability
from attrition_tabletop.zones.house_rules import HouseRules
from attrition_tabletop.zones.sheet import read_sheet, starter_set
from benchmarks.ten_times import features
from benchmarks.ten_times.features import Feature, Timings
from benchmarks.ten_times.inputs import Inputs
from benchmarks.timing import Workload, measure_min_seconds
from print.deck import deck_pdf
from print.kit import kit_pdfs
from print.orders import orders_pdf
from print.zones.kit import render_zones_pdf
from scanner import scan


def validate_sheet(path: Path) -> None:
    suggest_ability.cache_clear()
    sheet = read_sheet(path)
    assert not sheet.faults + sheet.find_deck_faults(HouseRules())


def measure_features(inputs: Inputs) -> Timings:
    scale, seed = inputs.scale, inputs.seed
    order_codes = [
        OrderCode.for_chapter(index % 4 + 1, f"Ana {index}", "Ben")
        for index in range(features.ORDER_SHEET_COUNT * scale)
    ]
    workloads: dict[Feature, Workload] = {
        Feature.REPLAY: lambda: [chronicle(load_war(path)) for path in inputs.record_paths],
        Feature.SCAN_LARGE: partial(scan, inputs.large_photo_path),
        Feature.SCAN_MANY: lambda: list(map(scan, inputs.photo_paths)),
        Feature.PRINT_DECK: partial(deck_pdf, only=["cards"] * scale),
        Feature.PRINT_ORDERS: partial(orders_pdf, order_codes),
        Feature.SIMULATE: partial(
            simulate, "edmund", "lorenzo", features.SIMULATED_WAR_COUNT * scale, seed=seed
        ),
        Feature.CHECK_CSV: partial(validate_sheet, inputs.csv_path),
        Feature.CHECK_XLSX: partial(validate_sheet, inputs.xlsx_path),
        Feature.PRINT_ZONES: lambda: render_zones_pdf(read_sheet(inputs.csv_path).card_set()),
        Feature.SIMULATE_ZONES: partial(
            simulation.simulate, starter_set().decks, features.ZONES_GAME_COUNT * scale, seed
        ),
    }
    if scale == 1:
        workloads[Feature.PRINT_KIT] = kit_pdfs
    for feature, workload in workloads.items():
        yield feature, measure_min_seconds(workload)
