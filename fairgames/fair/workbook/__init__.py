"""A fair as an Excel workbook whose figures follow by formulas."""
