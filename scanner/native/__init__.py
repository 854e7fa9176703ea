"""The only package that imports OpenCV, Pillow and onnxruntime."""
