package dev.semel.orders.web;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import org.junit.jupiter.api.Test;

/** The arrows between the modules. This one is the last, so it sees them all. */
class ArchitectureTest {
    private static final String SERVICE = "dev.semel.orders..";
    private static final String DOMAIN = "dev.semel.orders.domain..";
    private static final String WEB = "dev.semel.orders.web..";
    private static final JavaClasses CLASSES = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .withImportOption(location -> !location.contains("/shaded/"))
            .importPackages("dev.semel");

    @Test
    void theWebCallsUseCasesWhichCallTheDomainAndNeverTheOtherWay() {
        layeredArchitecture()
                .consideringOnlyDependenciesInAnyPackage(SERVICE)
                .layer("web")
                .definedBy(WEB)
                .layer("use cases")
                .definedBy("dev.semel.orders.usecase..", "dev.semel.orders.history..", "dev.semel.orders.runtime..")
                .whereLayer("web")
                .mayNotBeAccessedByAnyLayer()
                .whereLayer("use cases")
                .mayOnlyBeAccessedByLayers("web")
                .check(CLASSES);
        slices().matching("dev.semel.orders.(*)..").should().beFreeOfCycles().check(CLASSES);
    }

    @Test
    void theLibraryKnowsNothingOfOrders() {
        noClasses()
                .that()
                .resideOutsideOfPackage(SERVICE)
                .should()
                .dependOnClassesThat()
                .resideInAPackage(SERVICE)
                .check(CLASSES);
    }

    @Test
    void theServiceUsesOnlyTheLibrarysPublicApi() {
        forbid(SERVICE, "dev.semel.internal..", "dev.semel.shaded..", "dev.semel.outbox.dispatch..");
    }

    @Test
    void theDomainKnowsNothingOfHttpAndTheWebNothingOfJpa() {
        forbid(DOMAIN, "jakarta.ws.rs..", "jakarta.servlet..", "dev.semel.http..");
        forbid(WEB, "jakarta.persistence..", "jakarta.transaction..");
    }

    private static void forbid(String from, String... to) {
        noClasses()
                .that()
                .resideInAPackage(from)
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(to)
                .check(CLASSES);
    }
}
