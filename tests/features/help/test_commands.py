async def test_help_leads_a_new_player_to_a_hand_for_the_amount_that_it_shows(room):
    await room.stack("10 10 10 9")
    help_ = await room.alice.slash("help")
    assert help_.buttons["Deal"]["label"] == "Deal · 10"
    table = await room.alice.press(help_, "Deal")
    assert not table.is_private
    assert "You win 10." in (await room.alice.press(table, "Stand")).text
    assert "How to play" in help_.text


async def test_help_leads_to_practice_and_stays_in_view(room):
    help_ = await room.alice.slash("help")
    assert "Practice" in (await room.alice.press(help_, "Practise first")).text
    assert "How to play" in help_.text


async def test_only_a_manager_is_shown_the_settings(room):
    assert "Set up" in (await room.manager.slash("help")).buttons
    assert "Set up" not in (await room.alice.slash("help")).buttons
