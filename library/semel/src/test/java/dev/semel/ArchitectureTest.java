package dev.semel;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
    private static final JavaClasses LIBRARY = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("dev.semel");

    /** The tests of semel-test go further, and run the engine with no Jakarta jar on the class path. */
    @Test
    void theEngineAndItsPlainStoresNeedNoContainer() {
        noClasses()
                .that()
                .resideInAnyPackage("dev.semel.idempotency", "dev.semel.idempotency.postgres", "dev.semel.schema")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("jakarta..", "org.eclipse..", "dev.semel.idempotency.container")
                .check(LIBRARY);
    }

    @Test
    void theEngineKnowsNothingOfEventsTheOutboxOrAudit() {
        noClasses()
                .that()
                .resideInAPackage("dev.semel.idempotency..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("dev.semel.events..", "dev.semel.outbox..", "dev.semel.audit..")
                .check(LIBRARY);
    }
}
