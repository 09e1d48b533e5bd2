name: John Doe
contacts:
  - type: mobile
    number: 123456789
  - type: landline
    number: 456786868
