<configuration>
  <appender name="STDOUT" class="ch.qos.logback.core.ConsoleAppender">
    <encoder>
      <pattern>[%thread] %-5level %logger{36} %X{user} - %msg%n</pattern>
    </encoder>
  </appender>
  <logger name="com.example.noisy" level="WARN"/>
  <root level="debug">
    <appender-ref ref="STDOUT"/>
  </root>
</configuration>
