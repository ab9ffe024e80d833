/* uno FLASH.bin START MASTER_FD PORT CLOCK: runs an ATmega328P at the pace of the clock.

   Prints a line for each frame that leaves D6: the clock, the bytes lost so far, the extremes of
   the pulse widths in cycles, and the bytes. The serial port is modelled here, because simavr's
   never loses a byte: this one holds three, as the chip does, and garbles a wrong baud rate.

   The file CLOCK holds the seconds that the chip has run, as a double. On a busy computer they fall
   behind the real ones. */

#include <fcntl.h>
#include <simavr/avr_ioport.h>
#include <simavr/sim_avr.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/inotify.h>
#include <sys/mman.h>
#include <termios.h>
#include <time.h>
#include <unistd.h>

enum { HERTZ = 16000000, MCUSR = 0x54, UCSR0A = 0xc0, UCSR0B = 0xc1, UBRR0L = 0xc4, UDR0 = 0xc6 };
enum { HELD = 3, LED_BITS = 24, LATCH = 300 * 16, SLICE = HERTZ / 2000 };

static avr_t *avr;
static int line, held, lost, host_baud, pin_high, bits, shortest[2] = {999, 999}, longest[2], longest_low;
static uint8_t received[HELD], pixels[4096];
static avr_cycle_count_t edge_at, sent_until;

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return time.tv_sec + time.tv_nsec / 1e9;
}

static int baud(void) { return HERTZ / (avr->data[UCSR0A] & 2 ? 8 : 16) / (avr->data[UBRR0L] + 1); }
static uint8_t as_heard(uint8_t byte) { return abs(baud() - host_baud) < host_baud / 20 ? byte : 0xfe; }

static uint8_t read_status(avr_t *avr, avr_io_addr_t at, void *_) {
    return (avr->data[UCSR0A] & 2) | (held ? 0x80 : 0) | (avr->cycle >= sent_until ? 0x20 : 0);
}

static uint8_t read_data(avr_t *avr, avr_io_addr_t at, void *_) {
    uint8_t byte = received[0];
    if (held) received[0] = received[1], received[1] = received[2], held--;
    return byte;
}

static void write_data(avr_t *avr, avr_io_addr_t at, uint8_t byte, void *_) {
    byte = as_heard(byte), sent_until = avr->cycle + HERTZ * 10 / baud();
    if (write(line, &byte, 1) < 0) return; /* nobody is listening */
}

static void receive(uint8_t byte) {
    if (!(avr->data[UCSR0B] & 0x10)) return;
    if (held == HELD) held--, lost++;
    received[held++] = as_heard(byte);
}

static void pin_changed(avr_irq_t *pin, uint32_t high, void *_) {
    if (high == pin_high) return;
    pin_high = high;
    int width = avr->cycle - edge_at, one = width > 8;
    edge_at = avr->cycle;
    if (high && bits && width > longest_low) longest_low = width;
    if (high || bits == 8 * sizeof pixels) return;
    if (width < shortest[one]) shortest[one] = width;
    if (width > longest[one]) longest[one] = width;
    pixels[bits / 8] = pixels[bits / 8] << 1 | one, bits++;
}

static void latch(void) {
    if (bits < LED_BITS) { /* A stray pulse changes no LED. */
        bits = 0;
        return;
    }
    printf("%f %d %d %d %d %d %d ", now(), lost, shortest[0], longest[0], shortest[1], longest[1], longest_low);
    for (int i = 0; i < bits / 8; i++) printf("%02x", pixels[i]);
    puts(""), fflush(stdout), bits = 0;
}

static void reset(void) {
    avr_reset(avr);
    avr->data[MCUSR] = 2; /* by the reset pin, so a bootloader waits */
    held = bits = pin_high = 0; /* A pulse that the reset cut short is not the firmware's. */
}

int main(int count, char **words) {
    avr = avr_make_mcu_by_name("atmega328p");
    avr->flashend += 256; /* for Debian's Optiboot, which is a few bytes too long */
    avr_init(avr);
    avr->frequency = HERTZ, avr->log = LOG_NONE, avr->codeend = avr->flashend;
    if (count != 6 || !fread(avr->flash, 1, avr->flashend + 1, fopen(words[1], "rb"))) return 2;
    avr->reset_pc = atoi(words[2]), line = atoi(words[3]);
    avr->io[AVR_DATA_TO_IO(UCSR0A)].r.c = read_status, avr->io[AVR_DATA_TO_IO(UCSR0A)].w.c = NULL;
    avr->io[AVR_DATA_TO_IO(UDR0)].r.c = read_data, avr->io[AVR_DATA_TO_IO(UDR0)].w.c = write_data;
    avr_irq_register_notify(avr_io_getirq(avr, AVR_IOCTL_IOPORT_GETIRQ('D'), 6), pin_changed, NULL);
    int opened = inotify_init1(IN_NONBLOCK); /* a pty has no DTR, so opening it stands for that */
    inotify_add_watch(opened, words[4], IN_OPEN);
    double *seconds_run = mmap(NULL, sizeof(double), PROT_READ | PROT_WRITE, MAP_SHARED, open(words[5], O_RDWR), 0);
    if (seconds_run == MAP_FAILED) return 2;
    reset();
    puts("ready"), fflush(stdout);

    avr_cycle_count_t byte_at = 0;
    for (double due = now(); getppid() != 1;) {
        char news[256];
        struct termios settings;
        if (read(opened, news, sizeof news) > 0) reset();
        tcgetattr(line, &settings);
        host_baud = cfgetospeed(&settings) == B57600 ? 57600 : 115200;
        for (avr_cycle_count_t until = avr->cycle + SLICE; avr->cycle < until;) {
            /* A chip that has run off a blank flash does nothing until the next reset. */
            if (avr_run(avr) == cpu_Crashed) avr->cycle++;
            if (bits && avr->cycle > edge_at + LATCH) latch();
            if (avr->cycle < byte_at) continue;
            uint8_t byte;
            if (read(line, &byte, 1) == 1) receive(byte), byte_at = avr->cycle + HERTZ * 10 / host_baud;
            else byte_at = until;
        }
        *seconds_run += (double)SLICE / HERTZ;
        /* Time lost to a busy computer is not made up, or the chip's waits would shrink. */
        double ahead = (due += (double)SLICE / HERTZ) - now();
        if (ahead > 0) usleep(ahead * 1e6);
        else if (ahead < -0.004) due = now();
    }
}
