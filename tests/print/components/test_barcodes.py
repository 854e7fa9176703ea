import cv2

from print.components.barcodes import get_mark_cells


def test_mark_patterns_match_opencv():
    dictionary = cv2.aruco.getPredefinedDictionary(cv2.aruco.DICT_5X5_1000)
    for number in range(1000):
        assert get_mark_cells(number) == (dictionary.generateImageMarker(number, 7) == 0).tolist()
