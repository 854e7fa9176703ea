"""The tracker's tunable values, by stage.

A `_distance` is in index lengths (a card is about 4 by 5.5), `_levels` are 8-bit grey levels, `_pixels` are
in the frame and `_cells` in its thumbnail. A confidence or presence is a probability.
"""

from typing import NamedTuple


class FrameParameters(NamedTuple):
    max_looks_per_second: float = 12.5
    resting_seconds: float = 0.21  # The longest interval between looks while no card is arriving.
    new_card_seconds: float = 1.5  # A card undetected for longer is also searched for in the previous frame.
    thumbnail_cells: int = 320 * 180
    # Stabilization.
    max_feature_count: int = 40
    min_feature_count: int = 8
    featureless_frame_count: int = 4  # A view with too few features is searched again after this many.
    unmoved_contrast_ratio: float = 0.15
    inlier_cells: float = 0.25
    max_shake_cells: float = 3
    min_feature_spread_cells: float = 80  # Features closer together may all be on one moving card.
    # Motion. A difference is ignored up to `noise_levels` plus a ratio of the local contrast.
    noise_levels: int = 16
    change_contrast_ratio: float = 0.45
    motion_contrast_ratio: float = 1.0
    ink_contrast_levels: int = 36
    min_region_cells: int = 5
    # A card in a hand.
    unsteady_frame_count: int = 3
    unsteady_search_seconds: float = 0.3
    unsteady_size_ratio: float = 1.4
    # A card that is sharp in only one frame.
    sharp_levels: int = 20
    min_sharp_cells: int = 8
    retention_seconds: float = 0.38
    transient_margin_distance: float = 2
    # Light. The white is the grey level of a card's paper.
    good_white_levels: int = 170
    dim_white_levels: int = 60
    min_blind_levels: int = 6
    max_blind_levels: int = 20
    min_level_scale: float = 0.4
    light_half_life_seconds: float = 15
    noisy_level_scale: float = 0.7  # Below this, the input of the finder is blurred and amplified.
    denoising_sigma_pixels: float = 0.8
    stacked_frame_counts: tuple[int, ...] = (2, 4, 8)  # An uncertain index is read again after these.
    stacked_below_confidence: float = 0.995
    # Background model.
    bare_levels: int = 14
    covered_levels: int = 40
    patch_distance: float = 0.5
    card_mask_distance: float = 4.5
    background_step_levels: int = 2
    background_step_seconds: float = 0.25  # A shorter interval would absorb a resting arm.
    # Detection.
    certain_confidence: float = 0.97
    plausible_presence: float = 0.3
    fan_step_distance: float = 0.75
    known_distance: float = 0.25
    duplicate_distance: float = 0.12
    pass_index_pixels: tuple[int, int] = (12, 16)  # The index length in the finder's input, by pass.
    recent_pose_count: int = 40  # These determine the scale of the first pass.
    size_history_count: int = 200
    extreme_size_quantile: float = 0.15  # The second pass is for the sizes at this quantile from each end.
    max_size_ratio: float = 1.7  # Up to this ratio, one search finds indices of two sizes.
    first_pass_score: float = 0.35
    # Before any detection: the index length as a fraction of the frame's diagonal, and its aspect ratio.
    initial_views: tuple[tuple[float, float], ...] = ((0.016, 1.0), (0.011, 1.8))
    # Framing advice.
    max_tilt_degrees: float = 63
    min_index_pixels: float = 17


class TrackParameters(NamedTuple):
    # Association.
    confirmation_frame_count: int = 2
    max_gap_seconds: float = 0.25
    startup_seconds: float = 0.45
    ended_retention_seconds: float = 5
    max_chain_length: int = 12
    same_corner_distance: float = 0.45
    unmoved_distance: float = 0.15
    near_distance: float = 3.3
    pair_distance: float = 8  # The two cards of a pair are usually closer.
    reappearance_seconds: float = 4
    forgotten_seconds: float = 15  # A card that was unseen for this long is not left from the last turn.
    brief_seconds: float = 0.7
    slide_seconds: float = 1.5
    replay_seconds: float = 0.8  # The minimum time to pick up a card and play it again.
    # Evidence that a track is a card.
    suit_confidence: float = 0.95
    high_confidence: float = 0.98
    max_confidence: float = 0.998
    strong_log_odds: float = 6.5
    single_frame_log_odds: float = 2.0  # Above this, a track of one frame is reported to the decoder.
    improvement_log_odds: float = 1.5
    two_corner_log_odds: float = 3
    inside_card_log_odds: float = 2.5
    vanished_log_odds: float = 4
    weak_corner_log_odds: float = 1.5
    bare_table_log_odds: float = 1  # On a white table a real index can also be taken for bare table.
    # A briefly shown Reinforcement. Its log odds are 0 at `brief_presence`.
    brief_presence: float = 0.97
    brief_slope: float = 3
    brief_removed_log_odds: float = 1.5
    min_brief_log_odds: float = -1  # Above this, a track of one frame is reported to the decoder.
    concentric_distance: float = 0.5
    simultaneous_seconds: float = 0.25
    # Status of one track when another starts.
    max_occlusion_seconds: float = 4
    recent_occlusion_seconds: float = 1.5
    # Camera shifts.
    max_shift_seconds: float = 1.0
    min_shift_corner_count: int = 3
    max_shift_degrees: float = 12
    max_shift_scale: float = 1.08
    max_shift_distance: float = 7
    shift_inlier_distance: float = 0.35
    # Layout, and objects that cover the table but are not detected.
    layout_track_count: int = 16
    usual_track_count: int = 5
    direction_count: int = 24
    usual_distance: float = 4.0
    hand_seconds: float = 0.6  # A hand covers a position for less than this.
    occlusion_sample_seconds: float = 0.25
    occlusion_sample_count: int = 24
    probe_count: int = 12
    probe_covered_seconds: float = 0.35
    min_diagonal_distance: float = 5  # The two visible indices may be on one edge of the card.
    probe_radius_diagonals: float = 1.15
    probe_step_diagonals: float = 0.35
    arm_diagonals: float = 2.5
    inside_card_diagonals: float = 0.8
    outside_card_diagonals: float = 1.1


class Costs(NamedTuple):
    """A cost is a negative log probability: 2.3 more is ten times less likely."""

    # Playing a track. The first two are per card of the turn, indexed by `TrackStatus`.
    turn_continues: tuple[float, ...] = (0.0, 5.4, 0.7, 2.0, 5.5)
    turn_cleared: tuple[float, ...] = (2.9, 0.3, 0.7, 0.1, 0.0)
    casualty: tuple[float, ...] = (4.0, 1.5, 0.0)  # With 0, 1 or more cards of the Battle present.
    partial_casualties: float = 3.0
    not_together: float = 8.0
    not_together_per_second: float = 2.0  # For the time since the first card of the pair was removed.
    put_away: float = 12.0  # The first card of a pair was moved to the Boneyard before the second came.
    far_pair: float = 1.0  # It rises to this between `pair_distance` and twice that.
    detected_late: float = 1.5  # A card was detected only after the later cards of its turn.
    undetected: float = 4.0  # A card that appears in the Boneyard was not detected in its turn.
    wrong_suit: float = 7.5
    beside_boneyard: float = 1.5
    inside_boneyard: float = 4.0
    static: float = 4.0
    out_of_order: float = 1.8
    other_card_due: float = 3.0  # Added to `out_of_order` if another candidate of the track is in order.
    immediate_return: float = 6.0
    stacked: float = 4.0
    not_picked_up: float = 1.0
    last_card_unplayed: float = 3.5
    simultaneous_return: float = 2.0
    second_attempt: float = 3.5  # One card of a pair was put down twice before the two met.
    too_fast: float = 2.5
    # Skipping a track.
    unexplained: float = 9.0
    single_frame: float = 3.0
    reportable: float = 5.5
    dead_card: float = 5.0
    illegal_challenge: float = 3.0
    second_challenge: float = 8.0
    boneyard_covered: float = 0.5
    boneyard_top: float = 4.0
    boneyard_certain: float = 5.4
    nudged: float = 0.7
    moved: float = 2.5
    put_down_again: float = 6.0
    initial: float = 3.0
    after_war: float = 4.5
    living_in_spread: float = 5.5


class HandlingParameters(NamedTuple):
    """Handling is any use of face-up cards other than play."""

    # The first turns of a War.
    late_clearing_seconds: float = 2.0  # A turn may stay on the table this long into the next one.
    min_turn_seconds: float = 1.5  # To turn two cards, compare them and clear them.
    absence_seconds: float = 0.4
    empty_table_seconds: float = 1.0
    stray_card_count: int = 2
    slide_count: int = 3
    burst_card_count: int = 3
    burst_seconds: float = 0.45
    cleared_turn_count: int = 2  # One more is required after handling.
    handled_cards_turn_count: int = 2  # This many more are required while handled cards remain in view.
    max_opening_turn_count: int = 8
    clash_seconds: float = 0.85  # Two cards that arrive within this are taken to be from two players.
    steady_clash_seconds: float = 1.5  # After handling, the first Clash is entered after at least this.
    turn_removal_seconds: float = 1.0  # Two players who clear a turn remove its cards within this.
    # The log odds that the turns before a pause are play, and the term of each sign that they were laid out.
    min_pause_seconds: float = 1.8
    play_log_odds: float = 6.5
    cleared_log_odds: float = 6  # For each turn that was cleared before the next.
    uncleared_log_odds: float = -5
    stray_log_odds: float = -3
    slide_log_odds: float = -1.2
    misplaced_log_odds: float = -2  # For each card of the first Clash.
    steady_log_odds: float = -4
    slow_pair_log_odds: float = -2
    pause_log_odds_per_second: float = -2
    min_pause_log_odds: float = -2.5
    # The start of a group.
    counted_card_count: int = 3
    spread_card_count: int = 3
    sorted_card_count: int = 5
    max_gap_seconds: float = 2.5
    # The extent of a group.
    history_seconds: float = 25
    max_pause_seconds: float = 8.0
    occlusion_seconds: float = 1.2
    joint_removal_seconds: float = 0.5  # Cards that are gathered together leave within this.
    interval_seconds: float = 1.1  # The longest usual interval between two cards of a spread or a count.
    interval_tolerance_factor: float = 1.5
    interval_tolerance_seconds: float = 0.3
    neighbour_distance: float = 8
    overlap_distance: float = 4
    edge_card_count: int = 3
    gathered_card_count: int = 4  # A group ends when at least this many of its cards are removed together.
    # The log odds that a placement belongs to a group, by its arrival.
    core_log_odds: float = 8
    interior_log_odds: float = 5
    regular_log_odds: float = 3
    delay_log_odds_per_second: float = 4
    early_log_odds: float = -6
    late_log_odds: float = -4
    distant_log_odds: float = -2
    uncovered_log_odds: float = 1
    # The terms for its departure.
    together_log_odds: float = 3
    sorted_together_log_odds: float = 9
    separate_log_odds: float = -9
    # Thresholds.
    member_log_odds: float = 0.5
    min_log_odds: float = -4


class SequenceParameters(NamedTuple):
    """The transitions between Wars, and within a War after an interruption."""

    closing_seconds: float = 1.5  # A card that comes this long after the last turn is not part of it.
    min_direction_agreement: float = 0.6  # The length of the mean unit vector from Black's card to Red's.
    sorted_boneyard_fraction: float = 0.5
    min_sorted_card_count: int = 6
    empty_table_seconds: float = 3  # The minimum time to sort and shuffle out of view.
    nearly_over_fraction: float = 0.35  # A War may have ended if an army is at most this part of its size.
    restart_card_count: int = 8  # A War continues if this many cards after handling include no casualty.
    interruption_seconds: float = 4.5
    resume_seconds: float = 1.0
    settled_spread_seconds: float = 2.0
    legible_seconds: float = 1.0  # A single index in a spread counts after this.
    # Answering a question by showing its card.
    reaction_seconds: float = 0.7
    shown_seconds: float = 1.0
    max_shown_seconds: float = 6.0


class OrderParameters(NamedTuple):
    """The deck order as evidence about committed turns."""

    verifying_draw_count: int = 2  # After this many draws at their exact index, earlier turns lack no card.
    repair_error_count: int = 2  # A repair from a weak track must explain this many draws out of order.
    window_draw_count: int = 5  # An error is reported after this many draws.
    # A missed card displaces the rest of its deck by a constant, a shuffle by varying and larger amounts.
    max_missed_draw_count: int = 2
    shuffle_outlier_count: int = 2
    repeated_displacement_count: int = 3
    # The log odds that a turn has caused an error.
    suspect_turn_count: int = 3  # A question names at most this many turns.
    restoring_log_odds: float = 3
    doubt_log_odds: float = 4
    usual_cost: float = 2  # What a step costs beyond this counts as doubt.
    unused_card_log_odds: float = 2
    unused_clash_log_odds: float = 7
    quiet_seconds: float = 0.7  # No other card comes within this of the two of a Clash.
    first_turn_log_odds: float = 3
    pause_exponent: float = 2.5
    min_pause_seconds: float = 0.3
    max_pause_seconds: float = 4
    unlikely_pause_weight: float = 0.4  # The rules explain the pause, or the side had no card to play.


class DecodingParameters(NamedTuple):
    costs: Costs = Costs()
    handling: HandlingParameters = HandlingParameters()
    sequence: SequenceParameters = SequenceParameters()
    order: OrderParameters = OrderParameters()
    # Beam search.
    beam_cost: float = 10.0
    max_hypothesis_count: int = 8
    ambiguity_cost: float = 2.0  # A hypothesis within this of the best one causes a question.
    search_slack_cost: float = 1.5  # The expected rise of the best cost between two searches.
    contradicted_answer_cost: float = 40.0
    swap_cost: float = 0.3  # Two tracks started in the opposite order to that of play.
    swap_cost_per_second: float = 7.0
    max_swap_seconds: float = 1.2
    abandoned_cost: float = 12.0  # An unpaired card has been removed for `abandoned_seconds`.
    abandoned_seconds: float = 3.0
    weak_unpaired_cost: float = 3
    put_away_seconds: float = 2.5  # The maximum time from a turn's removal to its casualty in the Boneyard.
    reaction_seconds: float = 0.25  # The minimum time to see who has won and turn another card.
    # Committing a step, after this many later cards or steps.
    commit_card_count: int = 3
    forced_commit_card_count: int = 6
    forced_commit_step_count: int = 40
    min_commit_seconds: float = 2
    anomalous_commit_seconds: float = 4  # While there is an anomaly, only older cards count.
    # Timeouts.
    decode_interval_seconds: float = 0.5
    check_interval_seconds: float = 1.2  # It replaces `decode_interval_seconds` while nothing is uncertain.
    idle_seconds: float = 9.0
    war_over_seconds: float = 7.0
    cleared_bare_seconds: float = 0.3
    cleared_undetected_seconds: float = 4.0
    final_casualties_seconds: float = 5.0
    identity_question_seconds: float = 2.5
    question_seconds: float = 5.0
    question_card_count: int = 5
    question_debounce_seconds: float = 1.5  # The minimum time between the last new card and a question.
    anomaly_seconds: float = 1.5
    stalled_seconds: float = 20.0
    same_cause_seconds: float = 15.0  # Evidence of a missed card within this of an open question is omitted.
    uncounted_log_odds: float = 3.0  # Above this, a living card that is skipped within a turn is reported.


class TrackerParameters(NamedTuple):
    frames: FrameParameters = FrameParameters()
    tracks: TrackParameters = TrackParameters()
    decoding: DecodingParameters = DecodingParameters()


DEFAULT_PARAMETERS = TrackerParameters()
