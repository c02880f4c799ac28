package dev.semel.orders.web.orders;

import dev.semel.orders.domain.ExpectedVersion;
import java.util.List;
import java.util.stream.Stream;

/** An order's entity tag is its version. */
final class IfMatch {
    private IfMatch() {}

    static String tagOf(long version) {
        return "\"" + version + "\"";
    }

    /** Also takes a tag that a compressing proxy has made weak, or that a shell has stripped of its quotes. */
    static ExpectedVersion parse(List<String> lines) {
        String header = String.join(",", lines).strip();
        if (header.isEmpty() || header.equals("*")) {
            return ExpectedVersion.ANY;
        }
        List<String> versions = Stream.of(header.split(",", -1))
                .map(tag -> tag.strip().replaceFirst("^(?:W/)?\"(.*)\"$", "$1"))
                .toList();
        return version -> versions.contains(Long.toString(version));
    }
}
