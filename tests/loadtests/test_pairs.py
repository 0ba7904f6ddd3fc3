from tests.locust import run_locust


def test_pairs_play_whole_matches_with_no_failure(server, tmp_path):
    counts = run_locust(
        "locustfile.py",
        tmp_path,
        "-H",
        server.http,
        "-u",
        4,
        "-r",
        4,
        "-t",
        "3s",
        "--think",
        0.01,
        "--size",
        4,
    )
    assert counts["move seen by opponent"] > counts["whole match"] > 0
