package dev.semel.it.harness;

/** Orders for tests that need one and do not care which. */
public final class Orders {
    public static final String DRAFT = """
            {"supplier": "Northwind", "currency": "EUR",
             "lines": [{"sku": "BOLT-M8", "quantity": 200, "unitPrice": "0.12"}]}""";

    private Orders() {}

    /** Creates a draft as this caller, and returns its id. */
    public static String create(Http buyer) {
        return buyer.newKey().post("/api/orders", DRAFT).expect(201).text("id");
    }
}
