"""Chromium, with a video file as its camera, over HTTPS through a host name that is not localhost."""

from playwright.sync_api import expect

from attrition_tabletop.notation import read_war
from benchmarks.support.table_client import TableClient
from benchmarks.synthetic.evaluation import is_same_record
from scanner.tracking.diagnostics import replay_log
from tests.scanner.videos import SHORT_WAR, create_video, encode_jpeg

FRAME_RATE = 6
# Chromium plays a file of JPEGs at this rate, and then starts it again.
CAMERA_FRAME_RATE = 30
BLANK_CANVAS = "() => { CanvasRenderingContext2D.prototype.getImageData = () => new ImageData(96, 54); }"
COUNT_WAKE_LOCKS = """() => {
    window.wakeLocks = [];
    navigator.wakeLock.request = async (type) => (wakeLocks.push(type), { release() {} });
}"""
IS_USING_LENS = "(lens) => document.querySelector('video')?.srcObject?.getVideoTracks()[0].label === lens"
RECORD_SPEECH = "() => { window.said = []; speechSynthesis.speak = ({ text }) => said.push(text); }"
INSTALL_SAFARI_VOICES = """() => {
    window.SpeechSynthesisUtterance = class {};
    speechSynthesis.speak = ({ voice }) => { window.spokenBy = voice.voiceURI; };
    speechSynthesis.getVoices = () => [
        ["en-US", "com.apple.speech.synthesis.voice.Albert"],
        ["en-US", "com.apple.eloquence.en-US.Grandpa"],
        ["en-AU", "com.apple.voice.compact.en-AU.Karen"],
        ["en-US", "com.apple.voice.compact.en-US.Samantha"],
    ].map(([lang, voiceURI]) => ({ lang, voiceURI, default: true, localService: true }));
}"""


def create_camera_flags(path, record, lead_seconds, tail_seconds, **style):
    _, renderer = create_video(record, **style)
    frames = [encode_jpeg(frame) for _, frame in renderer.render_frames(FRAME_RATE)]
    with path.open("wb") as file:
        for frame in (
            frames[:1] * FRAME_RATE * lead_seconds + frames + frames[-1:] * FRAME_RATE * tail_seconds
        ):
            file.write(frame * (CAMERA_FRAME_RATE // FRAME_RATE))
    return (
        "--use-fake-ui-for-media-stream",
        "--use-fake-device-for-media-stream",
        f"--use-file-for-fake-video-capture={path}",
    )


def test_a_second_phone_shows_the_final_margin_of_a_recorded_war_with_no_tap(
    server, open_page, launch_chromium, tmp_path
):
    seat = TableClient.open_campaign(server.laptop)
    flags = create_camera_flags(
        tmp_path / "film.mjpeg", SHORT_WAR, lead_seconds=4, tail_seconds=10, time_scale=1.3
    )
    with launch_chromium(*flags) as chromium:
        second = open_page(server, f"/t/{seat.id}", browser=chromium, reduced_motion="reduce")
        camera = open_page(server, f"/t/{seat.id}", browser=chromium, reduced_motion="reduce")
        assert camera.url.startswith("https://laptop.test:")
        camera.evaluate(RECORD_SPEECH)
        camera.get_by_role("button", name="Watch").click()
        camera.get_by_role("switch", name="Speak").check()

        expect(camera.locator(".viewfinder text", has_text="K♥")).to_be_visible(timeout=30_000)
        expect(camera.get_by_text("The view is good.")).to_be_visible()
        expect(second.locator(".outcome")).to_contain_text("24", timeout=120_000)
        expect(second.locator(".outcome")).to_contain_text("Ben")
        expect(second.locator(".question")).to_have_count(0)
        assert "Queen beats Six. Red may challenge." in camera.evaluate("said")
        for page in (camera, second):
            page.context.close()
    recorded = read_war(server.laptop.get(f"{seat.path}/wars/1/record").text)
    assert is_same_record(recorded, read_war(SHORT_WAR))
    assert not [
        path for path in server.data_directory.rglob("*") if path.is_file() and b"JFIF" in path.read_bytes()
    ]


def test_a_still_image_sends_few_frames_and_another_phone_can_take_over(
    server, open_page, launch_chromium, tmp_path
):
    seat = TableClient.open_campaign(server.laptop)
    flags = create_camera_flags(tmp_path / "film.mjpeg", "", lead_seconds=0, tail_seconds=0)
    with launch_chromium(*flags) as chromium:
        camera = open_page(server, f"/t/{seat.id}", browser=chromium)
        sent = []
        camera.on("request", lambda request: request.url.endswith("/frames") and sent.append(request))
        camera.get_by_role("button", name="Watch").click()
        expect(camera.get_by_text("Lay a card face up")).to_be_visible(timeout=30_000)
        count = -1
        while count < len(sent) < 40:
            count = len(sent)
            camera.wait_for_timeout(2000)
        assert 2 <= len(sent) < 20

        server.phone.put(f"/tables/{seat.id}/cameras/other").raise_for_status()
        camera.evaluate(BLANK_CANVAS)
        expect(camera.get_by_text("Another phone is watching this table now.")).to_be_visible()
        camera.get_by_role("button", name="Watch from here").click()
        expect(camera.locator(".viewfinder")).to_be_visible()
        camera.context.close()


def test_a_paused_video_is_resumed_and_one_that_stays_paused_is_reported(server, open_page, launch_chromium):
    with launch_chromium("--use-fake-ui-for-media-stream", "--use-fake-device-for-media-stream") as chromium:
        camera = open_page(server, f"/t/{TableClient.open_campaign(server.laptop).id}", browser=chromium)
        with camera.expect_request("**/frames"):
            camera.get_by_role("button", name="Watch").click()
        camera.evaluate(RECORD_SPEECH)
        video = camera.locator("video")
        video.evaluate("(video) => video.pause()")
        expect(video).to_have_js_property("paused", False)

        video.evaluate("(video) => { video.play = () => Promise.reject(new Error()); video.pause(); }")
        expect(camera.get_by_text("No cards are being read.")).to_be_visible()
        camera.evaluate("addEventListener('click', () => delete document.querySelector('video').play, true)")
        camera.get_by_role("button", name="Resume").click()
        expect(camera.get_by_text("No cards are being read.")).to_have_count(0)
        expect(video).to_have_js_property("paused", False)
        camera.wait_for_function("said.includes('I can see the table again.')")
        assert "I cannot see the table. The camera is paused." in camera.evaluate("said")
        camera.context.close()


def test_speech_skips_the_novelty_voices_that_safari_lists_first(server, open_page):
    page = open_page(server, f"/t/{TableClient.open_campaign(server.laptop).id}", locale="en-US")
    page.evaluate(INSTALL_SAFARI_VOICES)
    page.evaluate("() => { navigator.mediaDevices.getUserMedia = () => new Promise(() => {}); }")
    page.get_by_role("button", name="Watch").click()
    page.get_by_role("switch", name="Speak").check()
    assert page.evaluate("spokenBy") == "com.apple.voice.compact.en-US.Samantha"


def test_a_phone_that_cannot_open_a_camera_is_told_why(server, open_page):
    page = open_page(server, f"/t/{TableClient.open_campaign(server.laptop).id}")
    page.get_by_role("button", name="Watch").click()
    expect(page.get_by_role("region", name="Camera").get_by_role("alert")).to_contain_text("camera")
    expect(page.get_by_role("button", name="Try again")).to_be_visible()


def test_a_lens_can_be_picked_and_is_remembered_while_the_screen_is_kept_awake(
    server, open_page, launch_chromium
):
    flags = "--use-fake-ui-for-media-stream", "--use-fake-device-for-media-stream=device-count=2"
    with launch_chromium(*flags) as chromium:
        camera = open_page(server, f"/t/{TableClient.open_campaign(server.laptop).id}", browser=chromium)
        camera.evaluate(COUNT_WAKE_LOCKS)
        camera.get_by_role("button", name="Watch").click()
        camera.get_by_role("combobox", name="Lens").select_option(label="fake_device_1")
        camera.wait_for_function(IS_USING_LENS, arg="fake_device_1")
        assert "screen" in camera.evaluate("wakeLocks")
        camera.get_by_role("button", name="Tap").click()
        expect(camera.locator("video")).to_have_count(0)
        camera.get_by_role("button", name="Watch").click()
        camera.wait_for_function(IS_USING_LENS, arg="fake_device_1")
        camera.context.close()


ADD_TORCH = """() => {
    MediaStreamTrack.prototype.getCapabilities = () => ({ torch: true });
    MediaStreamTrack.prototype.applyConstraints =
        async ({ advanced }) => (window.torch = advanced[0].torch);
}"""


def test_the_options_name_each_card_light_the_torch_and_save_a_log(
    server, open_page, launch_chromium, tmp_path
):
    flags = create_camera_flags(
        tmp_path / "film.mjpeg", "KH 10S", lead_seconds=1, tail_seconds=1, time_scale=2
    )
    with launch_chromium(*flags) as chromium:
        camera = open_page(server, f"/t/{TableClient.open_campaign(server.laptop).id}", browser=chromium)
        camera.evaluate(RECORD_SPEECH)
        camera.evaluate(ADD_TORCH)
        camera.get_by_role("button", name="Watch").click()
        camera.get_by_role("button", name="Camera options").click()
        camera.get_by_role("switch", name="Name each card").check()
        camera.get_by_role("switch", name="Torch").check()
        camera.wait_for_function("window.torch")
        for phrase in ("King of Hearts.", "The view is good."):
            camera.wait_for_function("(phrase) => said.join().includes(phrase)", arg=phrase, timeout=60_000)
        with camera.expect_download() as download:
            camera.get_by_role("button", name="Save the diagnostic log").click()
        download.value.save_as(path := tmp_path / download.value.suggested_filename)
        camera.context.close()
    assert any(look.cards for _, look in replay_log(path))
