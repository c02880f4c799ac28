package dev.semel.orders.web;

import java.util.Random;
import java.util.stream.Stream;

/** Damages good input, the same way in every run. */
public final class Mutations {
    private Mutations() {}

    /** Copies of the text, each with up to three pieces cut out, repeated, or replaced by one of the fragments. */
    public static Stream<String> of(String text, int count, String... fragments) {
        Random random = new Random(text.length());
        return Stream.generate(() -> mutate(text, random, fragments)).limit(count);
    }

    private static String mutate(String original, Random random, String[] fragments) {
        StringBuilder text = new StringBuilder(original);
        for (int edits = 1 + random.nextInt(3); edits > 0; edits--) {
            int from = random.nextInt(text.length() + 1);
            int to = Math.min(text.length(), from + random.nextInt(6));
            switch (random.nextInt(5)) {
                case 0 -> text.delete(from, to);
                case 1 -> text.insert(from, text.substring(from, to));
                case 2 -> text.insert(from, (char) random.nextInt(random.nextBoolean() ? 0x80 : 0x10000));
                default -> text.replace(from, to, fragments[random.nextInt(fragments.length)]);
            }
        }
        return text.toString();
    }
}
