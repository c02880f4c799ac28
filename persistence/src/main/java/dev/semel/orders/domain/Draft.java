package dev.semel.orders.domain;

import jakarta.validation.Valid;
import jakarta.validation.constraints.DecimalMin;
import jakarta.validation.constraints.Digits;
import jakarta.validation.constraints.Max;
import jakarta.validation.constraints.Min;
import jakarta.validation.constraints.NotNull;
import jakarta.validation.constraints.Size;
import java.math.BigDecimal;
import java.util.Currency;
import java.util.List;

/** What a buyer asks for. */
public record Draft(
        @OneLine(max = 200) String supplier,
        @NotNull Currency currency,

        @Size(min = 1, max = MAX_LINES, message = "must hold from {min} to {max} lines")
        List<@Valid Line> lines) {

    public static final int MAX_LINES = 1_000;

    /** One item of the order. */
    public record Line(
            @OneLine(max = 64) String sku,

            @Min(value = 1, message = "must be at least {value}")
            @Max(value = 1_000_000_000, message = "must be at most {value}")
            long quantity,

            @DecimalMin(value = "0", message = "must not be negative")
            @Digits(
                    integer = 12,
                    fraction = 6,
                    message = "must have at most {integer} digits before the point and {fraction} after it")
            BigDecimal unitPrice) {

        public Line {
            sku = sku.strip();
            unitPrice = unitPrice.stripTrailingZeros();
        }
    }

    public Draft {
        supplier = supplier.strip();
        lines = List.copyOf(lines);
    }

    /** The exact sum: nothing is rounded. */
    BigDecimal total() {
        BigDecimal total = BigDecimal.ZERO;
        for (Line line : lines) {
            total = total.add(line.unitPrice.multiply(BigDecimal.valueOf(line.quantity)));
        }
        return spell(total);
    }

    /** One spelling for each amount: the currency's usual decimals, and more only where the value needs them. */
    BigDecimal spell(BigDecimal amount) {
        BigDecimal shortest = amount.stripTrailingZeros();
        return shortest.setScale(Math.max(shortest.scale(), Math.max(0, currency.getDefaultFractionDigits())));
    }
}
