"""This package says what each way of playing Magic allows: deck sizes, copies, commanders and brackets."""
