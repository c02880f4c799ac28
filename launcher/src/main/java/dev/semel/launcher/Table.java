package dev.semel.launcher;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Columns of text for a terminal. Nothing is wrapped or cut, and no cell can carry a control sequence. */
final class Table {
    private final List<List<String>> rows = new ArrayList<>();
    private final int[] widths;

    Table(String... headings) {
        widths = new int[headings.length];
        add((Object[]) headings);
    }

    void add(@Nullable Object... cells) {
        List<String> row = Arrays.stream(cells)
                .map(cell -> Objects.toString(cell, "-").replaceAll("[\\p{Cc}\\p{Cf}]", "?"))
                .toList();
        Arrays.setAll(widths, column -> Math.max(widths[column], row.get(column).length()));
        rows.add(row);
    }

    @Override
    public String toString() {
        StringBuilder text = new StringBuilder();
        for (List<String> row : rows) {
            for (int column = 0; column < widths.length - 1; column++) {
                String cell = row.get(column);
                text.append(cell).append(" ".repeat(widths[column] - cell.length() + 2));
            }
            text.append(row.get(widths.length - 1)).append('\n');
        }
        return text.toString();
    }
}
