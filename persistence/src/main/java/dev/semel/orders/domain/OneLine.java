package dev.semel.orders.domain;

import dev.semel.Identifier;
import jakarta.validation.Constraint;
import jakarta.validation.ConstraintValidator;
import jakarta.validation.ConstraintValidatorContext;
import jakarta.validation.Payload;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** A line of text that is not blank, and that PostgreSQL can store as it is. */
@Constraint(validatedBy = OneLine.Check.class)
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.FIELD)
public @interface OneLine {
    int max();

    String message() default
            "must be from 1 to {max} characters, with no control characters and no half of a surrogate pair";

    Class<?>[] groups() default {};

    Class<? extends Payload>[] payload() default {};

    /** Public for the validation provider. */
    class Check implements ConstraintValidator<OneLine, String> {
        private int max;

        @Override
        public void initialize(OneLine constraint) {
            max = constraint.max();
        }

        @Override
        public boolean isValid(String text, ConstraintValidatorContext context) {
            return text.length() <= max && Identifier.fault(text).isEmpty();
        }
    }
}
