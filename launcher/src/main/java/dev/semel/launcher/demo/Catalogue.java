package dev.semel.launcher.demo;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.random.RandomGenerator;

/** What the made-up company buys, and from whom. */
final class Catalogue {

    private record Item(String sku, String price, int pack) {}

    private record Supplier(String name, String currency, Item... items) {}

    private static final List<Supplier> SUPPLIERS = List.of(
            new Supplier(
                    "Northwind Fasteners",
                    "EUR",
                    new Item("BOLT-M8", "0.12", 500),
                    new Item("NUT-M8", "0.04", 500),
                    new Item("WASHER-8", "0.02", 1000)),
            new Supplier("Harbour Packaging", "GBP", new Item("BOX-40", "0.86", 250), new Item("TAPE-50", "1.45", 36)),
            new Supplier(
                    "Müller Lager & Antriebe", "EUR", new Item("BRG-6204", "3.80", 40), new Item("BELT-A", "9.15", 6)),
            new Supplier(
                    "Cedar Office Supply", "USD", new Item("PAPER-A4", "4.99", 20), new Item("TONER-K", "61.00", 1)),
            new Supplier("Kita Precision Tools", "JPY", new Item("MILL-6", "2400", 5), new Item("DRILL-3", "380", 20)),
            new Supplier("Alpine Safety Wear", "CHF", new Item("GLOVE-L", "6.50", 24), new Item("VISOR", "18.90", 4)),
            new Supplier("Brightline Cables", "USD", new Item("CAT6-305", "142.00", 1)));

    private Catalogue() {}

    /** A draft's JSON. Consecutive numbers go to different suppliers. */
    static String draft(int number, RandomGenerator random) {
        Supplier supplier = SUPPLIERS.get(number % SUPPLIERS.size());
        String lines = List.of(supplier.items()).stream()
                .map(item -> "{\"sku\":\"%s\",\"quantity\":%s,\"unitPrice\":\"%s\"}"
                        .formatted(item.sku(), item.pack() * random.nextInt(1, 9), item.price()))
                .collect(joining(","));
        return "{\"supplier\":\"%s\",\"currency\":\"%s\",\"lines\":[%s]}"
                .formatted(supplier.name(), supplier.currency(), lines);
    }
}
