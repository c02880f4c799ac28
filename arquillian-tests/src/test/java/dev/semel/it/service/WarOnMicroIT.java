package dev.semel.it.service;

import dev.semel.it.harness.Http;
import dev.semel.it.harness.Service;
import dev.semel.it.harness.ServiceTest;
import dev.semel.it.harness.Sql;
import org.jboss.arquillian.container.test.api.RunAsClient;

@ServiceTest
@RunAsClient
class WarOnMicroIT extends PackagingContract {

    @Override
    protected Http http() {
        return Service.http();
    }

    @Override
    protected Sql sql() {
        return Service.sql();
    }
}
