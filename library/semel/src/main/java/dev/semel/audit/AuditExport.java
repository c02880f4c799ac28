package dev.semel.audit;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.semel.Page;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The formats in which entries leave the trail. */
public enum AuditExport {
    /** One JSON object a line, with every value exactly as stored. */
    JSON_LINES,

    /**
     * RFC 4180 behind a byte-order mark, for spreadsheets. Text that one would run as a formula gets an apostrophe in
     * front.
     */
    CSV;

    /** Spreadsheets in many locales also split at semicolons and tabs, whatever the quotes say. */
    private static final Pattern BEFORE_FORMULA =
            Pattern.compile("^(?=[\t\r\n])|(?<![^;\t\r\n])(?=[ \"]*+[-=+@\uFF0D\uFF1D\uFF0B\uFF20])");

    /**
     * Streams every match as UTF-8, in constant memory, and leaves the stream open. If the database fails before the
     * first entry, nothing is written; if later, the last line starts with {@code ERROR}.
     */
    public void write(AuditTrail trail, AuditQuery query, OutputStream out) throws IOException {
        Page<AuditEntry> page = trail.search(query, AuditTrail.MAX_PAGE, null);
        Writer text = new BufferedWriter(new OutputStreamWriter(out, UTF_8), 1 << 16);
        if (this == CSV) {
            text.write("\uFEFF" + line(Member.ALL.stream().map(Member::name)));
        }
        while (true) {
            for (AuditEntry entry : page.items()) {
                text.write(this == CSV ? csv(entry) : entry.toJson() + "\n");
            }
            text.flush();
            if (page.next() == null) {
                return;
            }
            try {
                page = trail.search(query, AuditTrail.MAX_PAGE, page.next());
            } catch (RuntimeException e) {
                // An HTTP status has long been sent, and the file must not pass for whole.
                text.append("ERROR: this export is incomplete\n").flush();
                throw e;
            }
        }
    }

    private static String csv(AuditEntry entry) {
        return line(Member.ALL.stream().map(member -> cell(member.value().apply(entry))));
    }

    private static String line(Stream<String> cells) {
        return cells.collect(Collectors.joining(",", "", "\r\n"));
    }

    private static String cell(@Nullable Object value) {
        if (value == null) {
            return "";
        }
        String text = value instanceof List<?> names
                ? names.stream().map(Object::toString).collect(Collectors.joining(" "))
                : value.toString();
        if (value instanceof String || value instanceof List) {
            text = BEFORE_FORMULA.matcher(text).replaceAll("'");
        }
        return '"' + text.replace("\"", "\"\"") + '"';
    }
}
