package peer;

import jakarta.validation.Valid;
import jakarta.validation.constraints.NotBlank;
import jakarta.validation.constraints.NotEmpty;
import jakarta.validation.constraints.NotNull;
import jakarta.validation.constraints.Positive;
import java.math.BigDecimal;
import java.util.List;

record Draft(
        @NotBlank String supplier,
        @NotBlank String currency,
        @NotEmpty List<@Valid Line> lines) {
    record Line(
            @NotBlank String sku,
            @Positive int quantity,
            @NotNull BigDecimal unitPrice) {}
}
