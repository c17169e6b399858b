#include "base/json.h"
#include "editor/message.h"
#include "support/test.h"

static FILE *stream_of(const char *bytes) {
    test_write("stream", bytes);
    return fopen(test_path("stream"), "rb");
}

static void assert_broken(const char *bytes, const char *cause) {
    FILE *in = stream_of(bytes);
    cJSON *message;
    Error error = {0};
    assert_int_equal(message_read(in, &message, &error), MESSAGE_BROKEN);
    assert_contains(error.message, cause);
    fclose(in);
}

TEST(a_length_counts_bytes) {
    FILE *stream = fopen(test_path("stream"), "w+b");
    assert_true(message_write(stream, cJSON_CreateString("é\r\n")));
    rewind(stream);
    char bytes[64] = {0};
    assert_true(fread(bytes, 1, sizeof bytes - 1, stream) > 0);
    assert_string_equal(bytes, "Content-Length: 8\r\n\r\n\"é\\r\\n\"");
    fclose(stream);
}

TEST(reading_goes_on_after_a_message_that_is_not_json) {
    FILE *in = stream_of("Content-Length: 0\r\n\r\n"
                         "Content-Length: 1\r\n\r\n{"
                         "content-length: 9\r\nContent-Type: application/json\r\n\r\n{\"a\":\r\n1}");
    cJSON *message;
    assert_int_equal(message_read(in, &message, NULL), MESSAGE_NOT_JSON);
    assert_int_equal(message_read(in, &message, NULL), MESSAGE_NOT_JSON);
    assert_int_equal(message_read(in, &message, NULL), MESSAGE_READ);
    assert_int_equal(field_int(message, "a"), 1);
    cJSON_Delete(message);
    assert_int_equal(message_read(in, &message, NULL), MESSAGE_END);
    fclose(in);
}

TEST(broken_framing_is_named) {
    assert_broken("hello\n", "\"hello\" is no header");
    assert_broken("Content-Type: text\r\n\r\n{}", "no Content-Length");
    assert_broken("Content-Length: -1\r\n\r\n", "but is -1");
    assert_broken("Content-Length: 99999999999999999999\r\n\r\n", "must be a number from 0");
    assert_broken("Content-Length: 2\r\n", "ends inside");
    assert_broken("Content-Length: 5\r\n\r\n{}", "after 2 of a message's 5 bytes");
}
