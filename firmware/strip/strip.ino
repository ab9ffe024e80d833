// Adalight for a WS2812 strip on D6 of a 16 MHz Uno or Nano. firmware/README.md has the protocol.
//
// Interrupts stay off, since the strip's timing allows none. The serial port is polled everywhere
// instead, even between the bytes sent to the strip, so that frames may arrive back to back.

#include <avr/interrupt.h>
#include <avr/io.h>
#include <string.h>

#define MOST_LEDS 300
#define USB_MILLIAMPS 400
#define COLOUR_MILLIAMPS 16  // one colour at full level; a dark LED draws 1
#define ACK 0x06
#define TICKS(ms) ((uint16_t)((ms) * 15625UL / 1000))
#define PAUSE TICKS(40)  // ends a frame that was cut short
#define SILENCE TICKS(3000)
#define LATCH 6  // ticks of 64 microseconds, and the strip needs 300

static uint8_t levels[3 * MOST_LEDS];  // green, red and blue, as the strip takes them
static uint8_t inbox[256], inbox_in, inbox_out;
static uint8_t header[6];
static const char *reply = "Ada\n";
static uint16_t milliamps = USB_MILLIAMPS, lit = MOST_LEDS, heard_at, shown_at;
static uint16_t led, last_led;
static uint8_t in_frame, colour;

static inline __attribute__((always_inline)) void listen(void) {
  if (UCSR0A & _BV(RXC0)) inbox[inbox_in++] = UDR0;
}

// A bit takes 20 cycles: high for 5 if it is 0, and for 13 if it is 1.
static inline __attribute__((always_inline)) void send(uint8_t level) {
  uint8_t bits = 8;
  __asm__ volatile(
      "1: out %[port], %[high]\n rjmp .\n nop\n"
      "sbrs %[level], 7\n out %[port], __zero_reg__\n"
      "lsl %[level]\n rjmp .\n rjmp .\n rjmp .\n"
      "out %[port], __zero_reg__\n"
      "dec %[bits]\n breq 2f\n rjmp .\n rjmp 1b\n 2:"
      : [level] "+r"(level), [bits] "+r"(bits)
      : [port] "I"(_SFR_IO_ADDR(PORTD)), [high] "r"((uint8_t)_BV(PD6)));
}

static void cap_current(uint16_t count) {
  uint32_t wanted = 0;
  uint32_t allowed = milliamps > count ? (uint32_t)(milliamps - count) * 255 / COLOUR_MILLIAMPS : 0;
  for (uint16_t i = 0; i < 3 * count; i++, listen()) wanted += levels[i];
  if (wanted <= allowed) return;
  uint8_t share = allowed * 256 / wanted;
  for (uint16_t i = 0; i < 3 * count; i++, listen()) levels[i] = (uint16_t)levels[i] * share >> 8;
}

// LEDs that an earlier, longer frame lit are put out.
static void show(uint16_t count) {
  uint16_t length = 3 * (count > lit ? count : lit);
  cap_current(count);
  for (uint16_t i = 3 * count; i < length; i++, listen()) levels[i] = 0;
  for (const uint8_t *level = levels; level < levels + length; level++, listen()) send(*level);
  lit = count;
  for (shown_at = TCNT1; (uint16_t)(TCNT1 - shown_at) < LATCH;) listen();
}

static void take_level(uint8_t level) {
  if (led < MOST_LEDS) levels[3 * led + (colour == 2 ? 2 : 1 - colour)] = level;
  if (++colour < 3) return;
  colour = 0;
  if (led++ != last_led) return;
  in_frame = 0;
  show(last_led < MOST_LEDS ? last_led + 1 : MOST_LEDS);
  static const char ack[] = {ACK, 0};
  reply = ack;
}

// The last six bytes are tried as a header, so noise before a frame costs it nothing.
static void take_header(uint8_t byte) {
  memmove(header, header + 1, 5);
  header[5] = byte;
  if ((header[3] ^ header[4] ^ 0x55) != byte) return;
  uint16_t number = (uint16_t)header[3] << 8 | header[4];
  if (!memcmp(header, "Ada", 3)) {
    in_frame = 1, last_led = number, led = 0, colour = 0;
  } else if (!memcmp(header, "Cap", 3)) {
    milliamps = number;
  } else {
    return;
  }
  memset(header, 0, sizeof header);
}

void setup(void) {
  cli();
  DDRD |= _BV(PD6);
  UCSR0A = _BV(U2X0), UBRR0 = 16;  // 115200 baud
  UCSR0C = _BV(UCSZ01) | _BV(UCSZ00), UCSR0B = _BV(RXEN0) | _BV(TXEN0);
  TCCR1A = 0, TCCR1B = _BV(CS12) | _BV(CS10);
  show(0);
}

void loop(void) {
  listen();
  if (*reply && (UCSR0A & _BV(UDRE0))) UDR0 = *reply++;
  if (inbox_out != inbox_in) {
    uint8_t byte = inbox[inbox_out++];
    if (in_frame) take_level(byte);
    else take_header(byte);
    heard_at = TCNT1;
  } else if ((uint16_t)(TCNT1 - heard_at) > PAUSE) {
    if (header[5] == 'v') reply = "UFS 1\n";
    memset(header, 0, sizeof header);
    in_frame = 0;
  }
  // Blanking uses the frame's buffer, so it waits for a frame that could still come out right.
  if (lit && (uint16_t)(TCNT1 - shown_at) > SILENCE && !(in_frame && last_led < MOST_LEDS)) {
    in_frame = 0, milliamps = USB_MILLIAMPS;
    show(0);
  }
}

#ifndef ARDUINO
int main(void) {
  for (setup();;) loop();
}
#endif
