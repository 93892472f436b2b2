"""Writes harbour.xlsx, the example workbook. It needs openpyxl: `python config/workbook/make.py [FILE]`."""

import sys
from datetime import date
from pathlib import Path

from openpyxl import Workbook
from openpyxl.styles import Font, PatternFill

SHEETS = {
    "道具": [
        ["编号", "名称", "售价", "升级为", "备注"],
        ["id", "name", "price", "upgrade", "#note"],
        ["int", "string", "int", "int", "string"],
        [1001, "麻绳", 5, 1002, "新手赠送"],
        [1002, "缆绳", 40],
        [1003, "帆布", 25, 1004],
        [1004, "油帆布", 120],
        ["#1005", "丝绸帆", 900, None, "下个版本"],
    ],
    "商店": [
        ["编号", "道具", "数量", "上架", "下架"],
        ["id", "item", "count", "start", "end"],
        ["int", "int", "int", "date", "date"],
        [1, 1001, 10, date(2027, 3, 1), date(2027, 3, 15)],
        [2, 1003, 5, date(2027, 3, 8), date(2027, 3, 22)],
        [3, 1004, 1, date(2027, 3, 15), date(2027, 4, 1)],
    ],
}
HEADING_ROWS = 3


def make(file_path):
    workbook = Workbook()
    workbook.remove(workbook.active)
    for name, rows in SHEETS.items():
        sheet = workbook.create_sheet(name)
        for row in rows:
            sheet.append(row)
        for column in sheet.iter_cols(max_row=HEADING_ROWS):
            sheet.column_dimensions[column[0].column_letter].width = 14
            for cell in column:
                cell.font, cell.fill = Font(bold=True), PatternFill("solid", fgColor="DDEBF7")
        sheet.freeze_panes = f"A{HEADING_ROWS + 1}"
    workbook.save(file_path)


if __name__ == "__main__":
    make(sys.argv[1] if len(sys.argv) > 1 else Path(__file__).with_name("harbour.xlsx"))
